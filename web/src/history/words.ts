/** Times, people and changes, as history words them. */

import { AppWindow, CircleDashed, type LucideIcon, Sparkles, User } from "lucide-react";
import { nameOf, parentOf, titleOf } from "../files/paths";
import { locale } from "../i18n";
import { errorText } from "../i18n/errors";
import { t } from "./messages";
import type { Credit, Happening } from "./requests";

const DAY_MS = 86_400_000;

function format(seconds: number, options: Intl.DateTimeFormatOptions): string {
  // The browser's own variant of the language decides between 12 and 24 hours.
  const own = navigator.language.startsWith(locale()) ? navigator.language : locale();
  return new Date(seconds * 1000).toLocaleString(own, options);
}

export function timeOf(seconds: number, timeStyle: "short" | "medium" = "short"): string {
  return format(seconds, { timeStyle });
}

export function momentOf(seconds: number, timeStyle: "short" | "medium" = "short"): string {
  return format(seconds, { dateStyle: "medium", timeStyle });
}

export function dayOf(seconds: number): string {
  const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
  const ago = Math.round((midnight(new Date()) - midnight(new Date(seconds * 1000))) / DAY_MS);
  if (ago === 0 || ago === 1) return t(ago ? "yesterday" : "today");
  return format(seconds, { weekday: "short", month: "long", day: "numeric" });
}

export function sizeOf(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  return size.toLocaleString(locale(), { style: "unit", unit, maximumSignificantDigits: 2 });
}

export function iconOf(author?: Credit | null): LucideIcon {
  return author ? { person: User, agent: Sparkles, outside: AppWindow }[author.kind] : CircleDashed;
}

export function whoIs({ kind, name }: Credit): string {
  if (kind === "agent") return name ? t("agentOf", { name }) : t("agent");
  return kind === "outside" ? t("outside") : (name ?? t("you"));
}

/** Why it was done, unless it was a plain edit by hand. */
export function causeOf({ reason, task, prompt: sent }: Credit): string | null {
  const prompt = task ?? sent;
  if (reason === "edit") return prompt;
  return prompt ? t(`${reason === "redo" ? "redo" : "undo"}Of`, { prompt }) : t(`${reason}Cause`);
}

export function listed(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function moveOf(from: string, to: string): string {
  if (parentOf(from) === parentOf(to))
    return t("renamed", { from: titleOf(from), to: titleOf(to) });
  const folder = parentOf(to);
  const name = titleOf(from);
  if (nameOf(from) !== nameOf(to)) return t("movedTo", { name, folder: to });
  return folder ? t("movedTo", { name, folder }) : t("movedToTop", { name });
}

export function totalOf(counts: Happening["counts"]): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

export function summaryOf({ files: [first], folder, counts, author }: Happening): string {
  if (!first) return t("noChange");
  const { kind, path, from_path } = first;
  // The other files changed only for their links.
  if (from_path && counts.moved === 1 && author.reason !== "restore")
    return moveOf(from_path, path);
  const verb = kind === "created" && author.reason !== "edit" ? "restored" : kind;
  const name = folder ? t("folderNamed", { name: nameOf(folder) }) : titleOf(path);
  const others = folder ? 0 : totalOf(counts) - 1;
  if (others > 0)
    return t(`${counts[kind] === others + 1 ? verb : "mixed"}Files`, { name, others });
  return verb === "moved" ? moveOf(from_path ?? path, path) : t(`${verb}File`, { name });
}

export function tallyOf(counts: Happening["counts"], tense: "Count" | "Planned"): string {
  const kinds = ["modified", "created", "moved", "deleted"] as const;
  return listed(
    ...kinds.map((kind) => !!counts[kind] && t(`${kind}${tense}`, { count: counts[kind] })),
  );
}

/** In Chinese, the general wording of a clash would not name the file. */
export function failureText(error: unknown): string {
  const { code, body } = Object(error) as { code?: string; body?: { path?: string } };
  if (code !== "clash" || !body?.path) return errorText(error);
  return t("clash", { message: errorText(error), path: body.path });
}
