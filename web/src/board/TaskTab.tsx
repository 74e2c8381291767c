import { CalendarClock, Play } from "lucide-react";
import { type FormEvent, useCallback, useState } from "react";
import type { Schemas } from "../api/client";
import { nameOf, parentOf } from "../files/paths";
import { errorText } from "../i18n/errors";
import { writeDraft } from "../page-ai/drafts";
import { useAction } from "../page-ai/hooks";
import { useLive } from "../shell/useLive";
import { Banner, Button, Field, Select, TextArea } from "../ui";
import styles from "./board.module.css";
import { Check } from "./Check";
import { named, t } from "./messages";
import { Outline } from "./Outline";
import { addSchedule, route, startRun, type Worker, type Workflow } from "./requests";
import { ScheduleDialog } from "./schedules/ScheduleDialog";
import { openBoard, openRun, type Reach, taskKey, useChoices } from "./store";
import { type Setting, useChoicesOn, useMessage, useReaches, useTask } from "./task";

interface TaskTabProps {
  setting: Setting;
  workflows: Workflow[];
  workers: Worker[];
  status?: Schemas["BoardStatus"];
}

export function TaskTab({ setting, workflows, workers, status }: TaskTabProps) {
  const { workspace, page } = setting;
  const choices = useChoicesOn(page);
  const granted = useReaches(page);
  const message = useMessage(workspace);
  const task = useTask(setting, message);
  // Where it would go does not depend on the words.
  const wordless = useTask(setting, "…");
  const { value: routing } = useLive(
    useCallback(() => route(wordless), [wordless]),
    0,
    "onBoard",
  );
  const [scheduling, setScheduling] = useState(false);
  const starting = useAction();
  const workflow = workflows.find(({ id }) => id === choices.workflow);
  const ready = message.trim() !== "" && status?.available !== false;
  const folder = page ? parentOf(page) : "";
  const reaches: [Reach, string][] = [
    ["page", page ? t("reach_page", { name: nameOf(page) }) : t("reach_noPage")],
    ["folder", folder ? t("reach_folder", { name: folder }) : t("reach_topFolder")],
    ["anywhere", t("reach_anywhere")],
    ["nothing", t("reach_nothing")],
  ];

  function start(event: FormEvent) {
    event.preventDefault();
    if (!ready) return;
    void starting.run(async () => {
      const id = await startRun(task);
      writeDraft(taskKey(workspace), "");
      openRun(id);
    });
  }

  return (
    <form className={styles.stack} onSubmit={start}>
      <Field label={t("task")}>
        {(control) => (
          <TextArea
            {...control}
            className={styles.task}
            rows={4}
            value={message}
            autoFocus={message !== ""}
            placeholder={t(choices.reach === "nothing" ? "questionHint" : "taskHint")}
            onChange={({ target }) => writeDraft(taskKey(workspace), target.value)}
            onKeyDown={(event) =>
              event.key === "Enter" && (event.ctrlKey || event.metaKey) && start(event)
            }
          />
        )}
      </Field>
      <Field label={t("tab_workflow")} hint={workflow && named(workflow.description)}>
        {(control) => (
          <Select
            {...control}
            value={choices.workflow}
            onChange={({ target }) => useChoices.setState({ workflow: target.value })}
          >
            {!workflow && <option value={choices.workflow}>{choices.workflow}</option>}
            {workflows.map(({ id, name }) => (
              <option key={id} value={id}>
                {named(name)}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {routing?.valid && <Outline stages={routing.stages ?? []} workers={workers} />}
      <Field label={t("mayChange")}>
        {(control) => (
          <Select
            {...control}
            value={choices.reach}
            onChange={({ target }) => useChoices.setState({ reach: target.value as Reach })}
          >
            {reaches.map(([reach, name]) => (
              <option key={reach} value={reach} disabled={!granted[reach]}>
                {name}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Check checked={choices.asks} onChange={(asks) => useChoices.setState({ asks })}>
        {t("asks")}
      </Check>
      {routing?.problems?.map((problem) => (
        <Banner key={problem} tone="danger">
          {problem}
        </Banner>
      ))}
      {routing?.warnings?.map((warning) => (
        <Banner key={warning} tone="warning">
          {named(warning)}
        </Banner>
      ))}
      {routing?.needs?.browser && status?.browser === false && (
        <Banner tone="warning">
          {t("noBrowser")} {status.browser_reason}
        </Banner>
      )}
      {starting.error != null && <Banner tone="danger">{errorText(starting.error)}</Banner>}
      <div className={styles.buttons}>
        <Button type="submit" variant="primary" icon={Play} disabled={!ready} busy={starting.busy}>
          {t("start")}
        </Button>
        <Button icon={CalendarClock} disabled={!ready} onClick={() => setScheduling(true)}>
          {t("scheduleIt")}
        </Button>
      </div>
      {scheduling && (
        <ScheduleDialog
          name={[...(message.trim().split("\n")[0] ?? "")].slice(0, 60).join("")}
          onClose={() => setScheduling(false)}
          onSave={async (timing) => {
            // What is open and selected now says nothing about next Monday.
            const { selection, openResources, ...envelope } = task.envelope;
            await addSchedule({ ...timing, envelope, workflow: task.workflow });
            writeDraft(taskKey(workspace), "");
            openBoard("runs");
          }}
        />
      )}
    </form>
  );
}
