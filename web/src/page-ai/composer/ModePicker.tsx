import { ChevronDown, Eye, FileLock, FilePen, FolderPen, Hand } from "lucide-react";
import { useWritable } from "../../people/access";
import { useNavigation } from "../../shell/navigation";
import { Button, Menu, MenuItem, MenuLabel, toastError } from "../../ui";
import { t } from "../messages";
import { choose, usePanel } from "../store";
import styles from "./Composer.module.css";

const MODES = ["read", "ask", "page", "write"] as const;
const ICONS = { read: Eye, ask: Hand, page: FilePen, write: FolderPen, locked: FileLock };

export function ModePicker({ running }: { running: boolean }) {
  const current = usePanel((panel) => panel.choices.mode);
  const writable = useWritable(useNavigation((now) => now.activePath));
  // The mode stays chosen, for the next page that may be written.
  const shown = (mode: typeof current) => (mode === "page" && !writable ? "locked" : mode);
  return (
    <Menu
      side="top"
      trigger={
        <Button variant="ghost" size="sm" icon={ICONS[shown(current)]} className={styles.mode}>
          <span>{t(`mode_${shown(current)}`)}</span>
          <ChevronDown size={12} />
        </Button>
      }
    >
      <MenuLabel>{t(running ? "mayWriteNext" : "mayWrite")}</MenuLabel>
      {MODES.map((mode) => (
        <MenuItem
          key={mode}
          icon={ICONS[shown(mode)]}
          checked={mode === current}
          description={t(`modeHint_${shown(mode)}`)}
          onSelect={() => choose({ mode }).catch(toastError)}
        >
          {t(`mode_${shown(mode)}`)}
        </MenuItem>
      ))}
    </Menu>
  );
}
