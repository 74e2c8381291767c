import { CornerLeftUp, GitCommitHorizontal, Hand, ScanEye, UserRound } from "lucide-react";
import { named, t } from "./messages";
import styles from "./Outline.module.css";
import type { PlannedStage, Worker } from "./requests";

const ICONS = { agent: UserRound, qa: ScanEye, gate: Hand, git: GitCommitHorizontal };

/** A workflow's stages from top to bottom, with those that run side by side in one row. */
export function Outline({ stages, workers }: { stages: PlannedStage[]; workers: Worker[] }) {
  const rows: PlannedStage[][] = [];
  for (const stage of stages) {
    if (!(stage.beside && rows.at(-1)?.push(stage))) rows.push([stage]);
  }
  const who = ({ worker, kind }: PlannedStage) =>
    worker
      ? named(workers.find(({ id }) => id === worker)?.name ?? worker)
      : t(kind === "qa" ? "byMNote" : "byYou");
  return (
    <ol className={styles.outline} aria-label={t("stages")}>
      {rows.map((row) => (
        <li key={row[0]?.name}>
          {row.map((stage) => {
            const Icon = ICONS[stage.kind ?? "agent"];
            return (
              <div key={stage.name}>
                <Icon size={14} />
                <b>{named(stage.name)}</b>
                {who(stage) !== named(stage.name) && <span>{who(stage)}</span>}
                {stage.sends_back_to && (
                  <small title={t("maySendBack", { stage: named(stage.sends_back_to) })}>
                    <CornerLeftUp size={12} role="img" aria-label={t("sendsBackTo")} />
                    {named(stage.sends_back_to)}
                  </small>
                )}
              </div>
            );
          })}
        </li>
      ))}
    </ol>
  );
}
