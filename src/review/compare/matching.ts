// Which findings a change brings, which were there before, and which it fixes.
import type { Finding } from "../../contract/report.ts";
import { compareSeverity } from "../../contract/severity.ts";
import { unitKey } from "../../project/units.ts";
import type { Comparison } from "../../source/tree.ts";
import { keysOf, withoutModulePath } from "../../terraform/address.ts";
import { groupBy } from "../../util/collections.ts";
import { keyOf, type Candidate } from "../engine/candidate.ts";
import type { UnitResult } from "../engine/examine.ts";
import type { CodeOutline } from "../engine/outline.ts";
import { ANY_RULE, openKeys } from "../engine/run-rules.ts";
import type { Grade } from "../engine/severity.ts";
import { isTouched } from "./placing.ts";
import { withoutRepeats } from "./repeats.ts";

/** `vanished` is what the base has in the folders and environments that the change deletes. */
export function matchWithBase(
  results: readonly UnitResult[],
  vanished: readonly Candidate[],
  comparison: Comparison | undefined,
): { statuses: Map<Candidate, Finding["status"]>; fixed: Candidate[] } {
  const head = withoutRepeats(results.flatMap(({ candidates }) => candidates)).filter(
    (each) => !isTakenOver(each, results),
  );
  const base = results.flatMap(({ earlier }) => earlier ?? []);
  const [shown, gone] = [withoutRepeats(base), withoutRepeats(vanished)];
  const matches = new Matches();
  matches.join(head, base, (each) => unitKey(each.unit) + keyOf(each));

  const arrived = head.filter((each) => isOnlyIn(each.unit.code, each.unit.baseCode, each));
  const left = base.filter((each) => isOnlyIn(each.unit.baseCode, each.unit.code, each));
  matches.join(arrived, left, (each) => unitKey(each.unit) + looseKeyOf(each));
  // The same cause reaches a consumer that was only renamed, or that moved into a module which the root passes on.
  matches.join(arrived, left, (each) => unitKey(each.unit) + keyOf({ ...each, address: kindOf(each.address) }));
  matches.join(
    arrived,
    base,
    (each) => unitKey(each.unit) + keyOf({ ...each, address: withoutModulePath(each.address) }),
  );
  // Code that moves to another root. A fault that is fixed in one root and made in another is not the same fault.
  const movedOut = [...left, ...gone].filter((each) => !isLatent(each, each.unit.baseCode ?? each.unit.code));
  matches.join(arrived, movedOut, (each) => `${each.unit.environment} ${looseKeyOf(each)}`);
  matches.join(arrived, movedOut, looseKeyOf);
  // What no inputs at hand show is reported for one environment, or for a module on its own, and may change hands.
  const latent = head.filter((each) => isLatent(each, each.unit.code));
  matches.join(latent, [...shown, ...gone], looseKeyOf);

  const statusOf = (each: Candidate): Finding["status"] =>
    comparison && isOld(each, matches.earlier.get(each), comparison) ? "existing" : "new";
  const ruledOut = new Set(results.flatMap(ruledOutBy));
  return {
    statuses: new Map(head.map((each) => [each, statusOf(each)])),
    fixed: [...shown.filter((each) => ruledOut.has(each)), ...gone].filter((each) => !matches.taken.has(each)),
  };
}

/** Whether other roots gain a block of each type whose removal the finding rests on. */
function isTakenOver({ removes = [], unit: own }: Candidate, results: readonly UnitResult[]): boolean {
  const gains = ({ unit: { root, code, baseCode } }: UnitResult, type: string): boolean =>
    root !== own.root && code.isRoot && (code.types.get(type) ?? 0) > (baseCode?.types.get(type) ?? 0);
  return removes.length > 0 && removes.every((type) => results.some((result) => gains(result, type)));
}

/** Findings of the head, each with its counterpart at the base. */
class Matches {
  readonly earlier = new Map<Candidate, Candidate>();
  readonly taken = new Set<Candidate>();

  /** Pairs those that are still single, where exactly one on each side has an id. */
  join(head: readonly Candidate[], base: readonly Candidate[], idOf: (each: Candidate) => string): void {
    const singleHead = head.filter((each) => !this.earlier.has(each));
    const singleBase = base.filter((each) => !this.taken.has(each));
    const olds = groupBy(singleBase, idOf);
    for (const [id, [only, ...more]] of groupBy(singleHead, idOf)) {
      const [old, ...others] = olds.get(id) ?? [];
      if (!only || !old || more.length + others.length > 0) continue;
      this.earlier.set(only, old);
      this.taken.add(old);
    }
  }
}

const looseKeyOf = (each: Candidate): string =>
  keyOf({ ...each, address: withoutModulePath(each.address), source: withoutModulePath(each.source) });

/** A block's address without its own name: `provider.helm` for each alias, `output`, or the type of a resource. */
const kindOf = (address: string): string => /^((provider|data)\.)?[^.]*/.exec(withoutModulePath(address))?.[0] ?? "";

const isLatent = ({ inputs }: Candidate, { isRoot }: CodeOutline): boolean => inputs !== undefined || !isRoot;

/** Whether one revision of a root deploys a block of this finding, and the other does not. */
function isOnlyIn(
  code: CodeOutline | undefined,
  other: CodeOutline | undefined,
  { address, source }: Candidate,
): boolean {
  if (!other || (code?.isRoot && !other.isRoot)) return true;
  return [address, source].some((block) => code?.blocks.has(block) && !other.blocks.has(block));
}

/** A finding that the head leaves undecided, or that lies in what it could not read, is not fixed. */
function ruledOutBy({ unit, candidates, undecided, earlier = [] }: UnitResult): Candidate[] {
  const open = openKeys({ candidates, undecided });
  const isHidden = (block: string): boolean => unit.code.unread.some((prefix) => block.startsWith(prefix));
  const isUnsettled = ({ rule, address, source }: Candidate): boolean =>
    undecided.some(
      (check) =>
        check.key === undefined &&
        [rule, ANY_RULE].includes(check.rule) &&
        check.topic !== "" &&
        [address, source].includes(check.topic),
    );
  return earlier.filter(
    (each) => !open.has(keyOf(each)) && !isUnsettled(each) && ![each.address, each.source].some(isHidden),
  );
}

function isOld(candidate: Candidate, earlier: Candidate | undefined, comparison: Comparison): boolean {
  const { plan, inCode, at, sourceAt, steps } = candidate;
  if (plan === "does") return false;
  // It took other inputs before, and now those at hand have it.
  if (earlier?.inputs && !candidate.inputs) return false;
  const wasAsBad = (now: Grade): boolean =>
    earlier !== undefined &&
    compareSeverity(earlier.severity, now.severity) >= 0 &&
    compareSeverity(earlier.usualSeverity, now.usualSeverity) >= 0;
  if (earlier && (spreads(earlier, inCode ?? candidate) || stopsMore(earlier, candidate))) return false;
  if (wasAsBad(candidate)) return true;
  if (inCode && !wasAsBad(inCode)) return false;
  // Only the plan shows it, or shows it to be worse, and there is no plan of the base to compare with.
  return ![at, sourceAt, ...steps].some((region) => region && isTouched(region, comparison));
}

/** Whether an instance has the fault that did not have it. Keys that are not known, or a first key, tell nothing. */
function spreads(earlier: Candidate, { sufferers }: Pick<Candidate, "sufferers">): boolean {
  const had = new Set(earlier.sufferers.map(keysOf));
  if (earlier.inputs || [...earlier.sufferers, ...sufferers].some((address) => address.includes("…"))) return false;
  return had.size === 0 ? sufferers.length > 1 : sufferers.some((address) => !had.has(keysOf(address)));
}

/** Whether it stops a client that it did not. One that takes the place of a block that is gone may only be renamed. */
function stopsMore(earlier: Candidate, { clients, unit }: Candidate): boolean {
  const gone = earlier.clients.filter((block) => !unit.code.blocks.has(block));
  return clients.filter((block) => !earlier.clients.includes(block)).length > gone.length;
}
