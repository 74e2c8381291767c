import { Brain, Settings2 } from "lucide-react";
import { errorText } from "../../i18n/errors";
import { isAdmin, useMe } from "../../people/me";
import { openSettings, useProvider } from "../../settings";
import { Button, Menu, MenuItem, MenuLabel, MenuSeparator, toastError } from "../../ui";
import { useRead } from "../hooks";
import { t } from "../messages";
import { choose, usePanel } from "../store";
import styles from "./Composer.module.css";

const LEVELS = [null, "none", "low", "medium", "high"] as const;

export function ModelPicker({ defaultModel }: { defaultModel: string | null }) {
  const model = usePanel((panel) => panel.choices.model) ?? defaultModel;
  return (
    <Menu
      side="top"
      align="end"
      trigger={
        <Button variant="ghost" size="sm" className={styles.model} title={t("changeModel")}>
          <span>{model ?? t("chooseModel")}</span>
        </Button>
      }
    >
      {isAdmin(useMe.getState()) && (
        <>
          <MenuItem icon={Settings2} onSelect={() => openSettings("model")}>
            {t("modelSettings")}
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <Models current={model} defaultModel={defaultModel} />
    </Menu>
  );
}

/** Mounted when the menu opens: only then is the provider asked. */
function Models({
  current,
  defaultModel,
}: {
  current: string | null;
  defaultModel: string | null;
}) {
  const { value: listed, error } = useRead(useProvider().listModels);
  const models = new Set([defaultModel, current, ...(listed ?? [])].filter((one) => one !== null));
  return (
    <>
      {[...models].map((model) => (
        <MenuItem
          key={model}
          checked={model === current}
          description={model === defaultModel ? t("defaultModel") : undefined}
          onSelect={() =>
            choose({ model: model === defaultModel ? null : model }).catch(toastError)
          }
        >
          {model}
        </MenuItem>
      ))}
      {!listed && <MenuLabel>{error ? errorText(error) : t("loading")}</MenuLabel>}
    </>
  );
}

export function ThinkingPicker() {
  const current = usePanel((panel) => panel.choices.thinking_level);
  const name = (level: typeof current) => t(`thinking_${level ?? "default"}`);
  return (
    <Menu
      side="top"
      trigger={
        <Button
          variant="ghost"
          size="sm"
          icon={Brain}
          title={t("thinkingLevel")}
          aria-label={`${t("thinkingLabel")}: ${name(current)}`}
        >
          {current ? (
            name(current)
          ) : (
            <span className={styles.dispensable}>{t("thinkingLabel")}</span>
          )}
        </Button>
      }
    >
      <MenuLabel>{t("thinkingLevel")}</MenuLabel>
      {LEVELS.map((level) => (
        <MenuItem
          key={level ?? ""}
          checked={level === current}
          onSelect={() => choose({ thinking_level: level }).catch(toastError)}
        >
          {name(level)}
        </MenuItem>
      ))}
    </Menu>
  );
}
