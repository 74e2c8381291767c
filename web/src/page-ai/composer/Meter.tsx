import { FoldVertical, Gauge } from "lucide-react";
import type { CSSProperties } from "react";
import { locale } from "../../i18n";
import { isAdmin, useMe } from "../../people/me";
import { openSettings } from "../../settings";
import { Button, Menu, MenuItem, MenuLabel, MenuSeparator, toastError } from "../../ui";
import { askToCompact } from "../actions";
import { totalUsage } from "../conversation/branch";
import { t } from "../messages";
import { configure } from "../requests";
import { usePanel } from "../store";
import { compactNumber, dollars } from "../thread/format";
import styles from "./Composer.module.css";

const NEARLY_FULL = 0.7;

/** How full the model's window is, what the conversation has cost, and how it is managed. */
export function Meter({ sessionId }: { sessionId: string }) {
  const state = usePanel((panel) => panel.state);
  if (!state) return null;
  // The state is read again whenever the total changes.
  const total = totalUsage(usePanel.getState().transcript);
  const { tokens, window } = state.context_usage;
  const share = window ? Math.min(1, tokens / window) : 0;
  const used = compactNumber(tokens);
  const percent = share.toLocaleString(locale(), { style: "percent" });
  const fullness = window ? t("contextShare", { percent }) : t("contextTokens", { count: used });
  const cost = total.cost == null ? "" : ` · ${dollars(total.cost)}`;
  const spent = t("tokens", {
    input: compactNumber(total.input_tokens),
    output: compactNumber(total.output_tokens),
  });
  const change = (config: Parameters<typeof configure>[1]) => () =>
    configure(sessionId, config).catch(toastError);
  const flipped = (mode: string) => (mode === "all" ? "one-at-a-time" : "all");
  return (
    <Menu
      side="top"
      align="end"
      trigger={
        <Button
          variant="ghost"
          size="sm"
          className={styles.meter}
          title={fullness}
          aria-label={fullness + cost}
        >
          {window && (
            <span
              className={styles.ring}
              data-full={share > NEARLY_FULL}
              style={{ "--used": `${share}turn` } as CSSProperties}
            />
          )}
          {(window ? percent : fullness) + cost}
        </Button>
      }
    >
      <MenuLabel>
        {window
          ? t("contextOf", { used, window: compactNumber(window) })
          : t("contextUnknown", { used })}
        <br />
        {t("soFar", { tokens: spent })}
      </MenuLabel>
      <MenuItem icon={FoldVertical} onSelect={() => askToCompact().catch(toastError)}>
        {t("compactNow")}
      </MenuItem>
      {isAdmin(useMe.getState()) && (
        <MenuItem icon={Gauge} onSelect={() => openSettings("facts")}>
          {t("setWindow")}
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem
        checked={state.auto_compaction}
        onSelect={change({ auto_compaction: !state.auto_compaction })}
      >
        {t("autoCompaction")}
      </MenuItem>
      <MenuItem
        checked={state.steering_mode === "all"}
        onSelect={change({ steering_mode: flipped(state.steering_mode) })}
      >
        {t("allSteers")}
      </MenuItem>
      <MenuItem
        checked={state.follow_up_mode === "all"}
        onSelect={change({ follow_up_mode: flipped(state.follow_up_mode) })}
      >
        {t("allFollowUps")}
      </MenuItem>
    </Menu>
  );
}
