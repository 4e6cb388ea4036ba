// The one place where a finding gets its severity.
import { atMost, type Severity } from "../../contract/severity.ts";
import { isMeantToFail } from "../../project/layout.ts";
import { hasInputsElsewhere } from "../../project/units.ts";
import type { Fault, Rule } from "../../rules/rule.ts";
import type { Run } from "./run-rules.ts";

export interface Grade {
  readonly severity: Severity;
  /** Its severity without the config, which would make a fault that gets worse look the same as before. */
  readonly usualSeverity: Severity;
}

/** What a fault rests on. A sample is a var file that is only there to be copied. */
type Footing = Readonly<Record<"restsOnDefault" | "restsOnSample" | "needsOtherInputs", boolean>>;

/** Starts from what the rule says, and lowers it where the unit's real inputs may be others than those that we saw. */
export function gradeOf(
  fault: Fault,
  rule: Rule,
  { unit, config }: Run,
  { restsOnDefault, restsOnSample, needsOtherInputs }: Footing,
): Grade {
  const { code, hasNamedInputs } = unit;
  const own = needsOtherInputs ? atMost(fault.severity, fault.otherInputs ?? "notice") : fault.severity;
  const mayBeOverridden = restsOnDefault && !hasNamedInputs;
  // What a library leaves out or leaves on by default, its callers may put right.
  const inLibrary = fault.inLibrary ?? (own === "warning" && rule.needsWholeRoot ? "notice" : own);
  const usual = mayBeOverridden && code.isLibrary ? atMost(own, inLibrary) : own;
  const hasOtherInputs = (restsOnDefault && hasInputsElsewhere(unit)) || (restsOnSample && !hasNamedInputs);
  const usualCeiling = !code.isRoot || hasOtherInputs ? "warning" : "error";
  const ceiling = isMeantToFail(code.directory) ? "notice" : usualCeiling;
  const chosen = config.rules[rule.id];
  return {
    severity: atMost(chosen && chosen !== "off" ? chosen : usual, ceiling),
    usualSeverity: atMost(usual, ceiling),
  };
}
