/** The kind of each way in which a run can fail, and what besides a retry may mend it. */

const KINDS = [
  { kind: "setup", remedy: "settings", codes: ["no_provider", "no_model"] },
  { kind: "key", remedy: "settings", codes: ["bad_key", "malformed_key", "key_unreadable"] },
  {
    kind: "model",
    remedy: "settings",
    codes: ["unknown_model", "no_tools", "model_missing", "model_not_loaded"],
  },
  { kind: "rate", remedy: "settings", codes: ["rate_limited", "no_credit"] },
  { kind: "context", remedy: "fresh", codes: ["context_overflow"] },
  {
    kind: "connection",
    remedy: "settings",
    codes: [
      "no_connection",
      "tls_failed",
      "bad_certificates",
      "proxy_failed",
      "not_an_api",
      "bad_address",
    ],
  },
  {
    kind: "provider",
    remedy: "settings",
    codes: ["provider_unavailable", "provider_refused", "no_answer", "model_crashed"],
  },
  { kind: "cut", remedy: null, codes: ["reply_cut", "reply_too_long", "reply_filtered"] },
  { kind: "steps", remedy: "continue", codes: ["call_limit"] },
  { kind: "interrupted", remedy: null, codes: ["interrupted"] },
] as const;

export function failureKind(code: string | undefined) {
  const known = KINDS.find(({ codes }) => codes.some((one) => one === code));
  return known ?? ({ kind: "other", remedy: null } as const);
}
