// Settings that more than one resource can manage.
import type { Severity } from "../../contract/severity.ts";
import type { Setting } from "../resources/setting.ts";
import type { Flaw } from "./reason.ts";

/** A resource's hold on one setting of some target. */
export interface Hold {
  /** Equal for the same setting of the same target. */
  readonly key: string;
  readonly setting: Setting;
  /** What it sets, where two owners that agree do less harm. */
  readonly value?: Setting;
}

export interface Claim {
  readonly key: string;
  /** An `inline` argument undoes what separate resources manage. Of `sole` owners there can only be one. */
  readonly scope: "inline" | "sole";
  /** For an `inline` one whose rivals are too many to be filed under `manages`. */
  rivals?(): readonly Omit<Hold, "key">[];
  /** Asked only once there is a rival. Undefined where the setting is not written, or is ignored. */
  clash(): Clash | undefined;
}

export interface Clash extends Omit<Hold, "key">, Pick<Flaw, "severity" | "consequence" | "help" | "fixes"> {
  /** As in "both manage its network rules". */
  readonly what: string;
  /** The severity when both give the same values. */
  readonly ifSame?: Severity | "off";
  /** In place of `value`, for a list of which each rival manages one element. */
  readonly elements?: readonly Setting[];
}
