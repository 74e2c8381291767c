import {
  BookOpen,
  Brain,
  FileInput,
  FilePlus2,
  FileText,
  Folder,
  type LucideIcon,
  Minus,
  Pencil,
  Plus,
  Search,
  ShieldCheck,
  Square,
  SquareCheck,
  SquareTerminal,
  Trash2,
  Wrench,
} from "lucide-react";
import { createContext, memo, useContext, useMemo } from "react";
import { gist } from "../../diff";
import { nameOf } from "../../files/paths";
import { ownCall, Plan, planOf } from "../../runtimes/calls";
import { Spinner } from "../../ui";
import { argument, type ToolItem } from "../conversation/transcript";
import { t } from "../messages";
import { Fold } from "./Fold";
import { destination, duration } from "./format";
import styles from "./ToolCard.module.css";

const ICONS = {
  read_file: FileText,
  list_dir: Folder,
  search: Search,
  edit_file: Pencil,
  write_file: FilePlus2,
  move_file: FileInput,
  delete_file: Trash2,
  replace_text: Pencil,
  add_paragraph: Plus,
  add_line: Plus,
  insert_after: Plus,
  delete_text: Minus,
  add_list_item: Plus,
  check_task: SquareCheck,
  uncheck_task: Square,
  add_table_row: Plus,
  set_table_cell: Pencil,
  set_property: Pencil,
  read_cell: FileText,
  edit_cell: Pencil,
  insert_cell: FilePlus2,
  delete_cell: Trash2,
  remember: Brain,
  load_skill: BookOpen,
  run_shell: SquareTerminal,
} satisfies Record<string, LucideIcon>;

const SHOWN_LINES = 8;
const REPLACEMENTS = ["edit_file", "edit_cell", "replace_text"];
const COMMANDS = ["run_shell", "agent_execute"];

/** For work that nobody watched: a command's last lines stay in sight after it has ended. */
export const KeepsOutput = createContext(false);

const isHostTool = (name: string): name is keyof typeof ICONS => Object.hasOwn(ICONS, name);

export const ToolCard = memo(function ToolCard({ tool }: { tool: ToolItem }) {
  const { name, input, output, state } = tool;
  const [own, plan] = [ownCall(tool), planOf(tool)];
  const kept = useContext(KeepsOutput) && state === "done" && COMMANDS.includes(name);
  if (plan && state !== "failed") return <Plan entries={plan} />;
  // A model may send anything as arguments, even text that is not JSON.
  const fields: Record<string, unknown> = typeof input === "object" ? { ...input } : { "": input };
  const title = (
    <>
      {own?.title ?? describe(tool)}
      {REPLACEMENTS.includes(name) && state === "done" && <Replacement tool={tool} />}
    </>
  );
  return (
    <Fold
      icon={isHostTool(name) ? ICONS[name] : (own?.icon ?? Wrench)}
      title={title}
      detail={
        <>
          {tool.allowed && <ShieldCheck size={13} role="img" aria-label={t("tool_allowed")} />}
          <State {...tool} />
        </>
      }
      summary={state === "failed" && output}
      live={(state === "running" || kept) && output && <Printing text={output} />}
    >
      <dl className={styles.raw}>
        {Object.entries(fields).map(([key, value]) => (
          <Field key={key} label={key || t("input")} value={value} />
        ))}
        {output !== null && <Field label={t("result")} value={output} />}
        {tool.raw && <Field label={t("rawResult")} value={tool.raw} />}
      </dl>
    </Fold>
  );
});

function Printing({ text }: { text: string }) {
  const lines = text.slice(-2000).trimEnd().split("\n").slice(-SHOWN_LINES);
  return <samp className={styles.printing}>{lines.join("\n")}</samp>;
}

/** The column is narrow, so a file goes by its name. Its path is among the arguments. */
function describe(tool: ToolItem): string {
  const { name } = tool;
  if (!isHostTool(name)) return name.replace("__", ": ");
  const given = argument(tool, "path").replace(/\/+$/, "");
  const top = name === "list_dir" && /^\.?$/.test(given);
  const path = top ? t("topFolder") : nameOf(given) || t("aFile");
  const [to = "", query = "", text = "", command = "", skill = ""] = [
    "to",
    "query",
    "text",
    "command",
    "name",
  ].map((key) => argument(tool, key));
  const values = {
    path,
    to: destination(given, to) || t("topFolder"),
    query,
    text,
    command,
    skill,
    field: skill,
    words: either(tool, "item", "new_text", "keyword", "task", "row", "text"),
  };
  return t(name, values);
}

function either(tool: ToolItem, ...keys: string[]): string {
  return keys.map((key) => argument(tool, key)).find(Boolean) ?? "";
}

/** Tells one edit of a page from the next. */
function Replacement({ tool }: { tool: ToolItem }) {
  const { removed, added } = useMemo(
    () => gist(either(tool, "old_text", "old_value"), either(tool, "new_text", "new_value")),
    [tool],
  );
  return (
    <span className={styles.replacement}>
      {removed && <s>{removed}</s>} {added && <span>{added}</span>}
    </span>
  );
}

function Field({ label, value }: { label: string; value: unknown }) {
  return (
    <>
      <dt>{label}</dt>
      <dd>{typeof value === "string" ? value : JSON.stringify(value, null, 2)}</dd>
    </>
  );
}

function State({ state, seconds }: ToolItem) {
  if (state === "running") return <Spinner size={13} label={t("working")} />;
  if (state === "done") return seconds !== null && duration(seconds);
  return <span className={state === "failed" ? styles.failed : ""}>{t(`tool_${state}`)}</span>;
}
