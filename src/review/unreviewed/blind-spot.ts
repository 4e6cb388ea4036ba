import type { Severity } from "../../contract/severity.ts";
import type { Region } from "../../hcl/text-file.ts";
import type { Config } from "../../project/config/config.ts";
import { isFixture } from "../../project/layout.ts";
import { unreviewedChange } from "../../rules/unreviewed-change.ts";
import type { Candidate, Stop } from "../engine/candidate.ts";
import type { UnitOutline } from "../engine/outline.ts";

/** Something that the change touches, and that was not read, decided or compared. */
export interface BlindSpot {
  /** For the headline, such as "the arguments of `module.db`". */
  readonly what: string;
  readonly severity: Severity;
  readonly address: string;
  readonly variant: string;
  readonly consequence: string;
  readonly cause: string;
  readonly help: string;
  readonly at: Region;
  readonly steps?: readonly Stop[];
  readonly heads?: readonly Region[];
  readonly isSecret?: boolean;
}

export const BY_HAND = "Check by hand that nothing is opened or cut off";

export function candidateOfSpot(spot: BlindSpot, unit: UnitOutline, config: Config): Candidate {
  const { address, variant, consequence, cause, help, at, steps = [], heads = [], isSecret = false } = spot;
  const chosen = config.rules[unreviewedChange.id];
  const severity = isFixture(unit.root) ? "notice" : spot.severity;
  return {
    ...{ rule: unreviewedChange.id, address, source: "", variant, consequence, cause, help },
    ...{
      unit,
      at,
      sourceAt: undefined,
      steps,
      heads,
      isSecret,
      instances: [],
      sufferers: [],
      clients: [],
      remedies: [],
    },
    severity: chosen && chosen !== "off" ? chosen : severity,
    usualSeverity: severity,
  };
}
