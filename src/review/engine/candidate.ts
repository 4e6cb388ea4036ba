import type { Place } from "../../contract/report.ts";
import { compareSeverity } from "../../contract/severity.ts";
import { INLINE_TEMPLATE } from "../../evaluate/expressions/template-files.ts";
import { ancestry, isRootDefault } from "../../evaluate/values/provenance.ts";
import { knownParts } from "../../evaluate/values/symbol.ts";
import type { Step } from "../../evaluate/values/trace.ts";
import { firstLine, headOf, regionOf, type Region } from "../../hcl/text-file.ts";
import type { Remedy } from "../../model/remedies/remedies.ts";
import type { Resource } from "../../model/resources/resource.ts";
import { isSampleEnvironment } from "../../project/var-files.ts";
import type { Fault, Rule } from "../../rules/rule.ts";
import { ownCallBlocks } from "../../terraform/call-tree.ts";
import { distinct } from "../../util/collections.ts";
import type { UnitOutline } from "./outline.ts";
import type { Run } from "./run-rules.ts";
import { gradeOf, type Grade } from "./severity.ts";
import { inUnitTerms } from "./unit-inputs.ts";

/** A finding of one unit, before it is compared with the base. It is plain data, and holds on to no evaluation. */
export interface Candidate extends Subject, Grade, Pick<Fault, "consequence" | "cause" | "help" | "plan" | "removes"> {
  readonly unit: UnitOutline;
  readonly at: Region;
  /** Where the block that causes it is written. */
  readonly sourceAt: Region | undefined;
  readonly instances: readonly string[];
  /** As `instances`, and with those inside modules that the reader sees only as a call. */
  readonly sufferers: readonly string[];
  /** The blocks of the clients that it stops, where it is reported on what stops them. */
  readonly clients: readonly string[];
  /** Every line that has a part in it, all in the repository. Those with a message make its trace. */
  readonly steps: readonly Stop[];
  /** The first lines of that block and of the `module` blocks that lead to its resources. */
  readonly heads: readonly Region[];
  readonly remedies: readonly Remedy[];
  readonly isSecret: boolean;
  /** Set when it takes other inputs than those at hand. */
  readonly inputs?: Record<string, unknown>;
  /** Set when the code shows it too, without the help of a plan. */
  readonly inCode?: Grade & Pick<Candidate, "sufferers">;
}

/** `inside` is the line of a remote module that a call stands for. */
export type Stop = Region & Pick<Step, "message" | "isData"> & { readonly inside?: Place };

/** What makes two faults of a unit one finding. `source` is the address of the block that causes it. */
export type Subject = Readonly<Record<"rule" | "address" | "source" | "variant", string>>;

/** Fingerprints are made of this, so it must never change. */
export const keyOf = ({ rule, address, source, variant }: Subject): string => `${rule} ${address} ${source} ${variant}`;

export function subjectOf({ id }: Rule, { address, source, variant = "" }: Fault): Subject {
  return { rule: id, address, source: source?.blockAddress ?? "", variant };
}

/** The key of a placeholder instance is not known. */
export const withoutHoles = (text: string): string => knownParts(text).join("…");

export const restsOnInput = ({ evidence }: Fault): boolean =>
  ancestry(evidence.map(({ trace }) => trace)).some(({ variable }) => variable?.isOfRoot);

/** One finding from all the faults of one subject: those of each instance, and those that a plan adds. */
export function candidateOf(rule: Rule, found: readonly Fault[], run: Run, inputs?: Candidate["inputs"]): Candidate {
  // The worst fault speaks for all, and among equals one that a plan proves.
  const faults = found
    .map((each) => inUnitTerms(each, run.unit.code))
    .toSorted(
      (left, right) =>
        compareSeverity(right.severity, left.severity) || Number(Boolean(right.plan)) - Number(Boolean(left.plan)),
    );
  const [first] = faults as [Fault];
  const causes = ancestry(first.evidence.map(({ trace }) => trace));
  const resources = first.involves.filter((resource) => resource !== undefined);
  const calls = resources.flatMap(({ backing }) => ownCallBlocks(backing.node));
  const versions = resources
    .flatMap(({ outerCall }) => calls.filter((call) => call === outerCall))
    .flatMap(({ attributes }) => attributes.get("version") ?? attributes.get("source") ?? []);
  const steps: Step[] = [
    ...(first.leads ?? []),
    ...causes.flatMap(({ step }) => step ?? []),
    ...versions.map((span) => ({ span })),
    ...(first.notes ?? []),
  ];
  const instancesAmong = (isShown: (resource: Resource) => boolean): string[] => {
    const all = faults.flatMap(
      ({ involves }) =>
        involves.find((each) => each && !each.isForeign && each.address !== each.blockAddress && isShown(each)) ?? [],
    );
    return [...new Set(all.map(({ address }) => withoutHoles(address)))];
  };
  const source = first.source?.backing.span;
  const restsOnDefault = causes.some(isRootDefault);
  const { environment } = run.unit;
  const restsOnSample =
    isSampleEnvironment(environment) && steps.some(({ span }) => span.file.path === environment.files.at(-1));
  return {
    ...subjectOf(rule, first),
    ...gradeOf(first, rule, run, { restsOnDefault, restsOnSample, needsOtherInputs: inputs !== undefined }),
    unit: run.outline,
    consequence: withoutHoles(first.consequence),
    cause: withoutHoles(first.cause),
    help: first.help,
    at: regionOf(first.at),
    plan: faults.find(({ plan }) => plan === "does")?.plan ?? faults.find(({ plan }) => plan)?.plan,
    sourceAt: source && regionOf(source),
    instances: instancesAmong(({ outerCall }) => !outerCall),
    sufferers: instancesAmong(() => true),
    clients: distinct(faults.flatMap(({ stops = [] }) => stops.map(({ blockAddress }) => blockAddress))),
    steps: stopsOf(steps),
    heads: [...calls, ...(source ? [source] : [])].map(headOf).map(regionOf),
    removes: first.removes,
    remedies: mergedRemedies(faults),
    isSecret: causes.some(({ isSecret }) => isSecret),
    inputs,
  };
}

export function stopsOf(steps: readonly Step[]): Stop[] {
  return steps
    .map(({ span, call, message, isData }) => ({
      ...regionOf(call ? headOf(call) : span),
      message,
      isData,
      inside: call && { file: span.file.path, line: firstLine(span) },
    }))
    .filter(({ file }) => file !== INLINE_TEMPLATE);
}

/** A fix has to cure every instance and every consumer, so the nth remedies of all the faults go together. */
function mergedRemedies(faults: readonly Fault[]): Remedy[] {
  const fixable = faults.filter(({ fixes }) => fixes?.some(Boolean));
  return (fixable[0]?.fixes ?? []).flatMap((remedy, index) =>
    remedy ? [{ ...remedy, changes: distinct(fixable.flatMap(({ fixes }) => fixes?.[index]?.changes ?? [])) }] : [],
  );
}
