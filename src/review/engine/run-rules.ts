import type { Undecided } from "../../contract/report.ts";
import { workDone } from "../../evaluate/worlds/world.ts";
import { regionOf, type Region } from "../../hcl/text-file.ts";
import type { Deployment } from "../../model/deployment.ts";
import type { Config } from "../../project/config/config.ts";
import { hasInputsElsewhere, type Unit } from "../../project/units.ts";
import { rules as allRules } from "../../rules/index.ts";
import type { Fault, Rule } from "../../rules/rule.ts";
import { once } from "../../util/cache.ts";
import { append } from "../../util/collections.ts";
import { candidateOf, keyOf, restsOnInput, subjectOf, withoutHoles, type Candidate } from "./candidate.ts";
import { DecidingDefaults } from "./deciding-defaults.ts";
import { DormantBlocks } from "./dormant.ts";
import { judgeInFocus } from "./focus.ts";
import { judge, type OpenGap } from "./judge.ts";
import { demonstrate } from "./other-inputs.ts";
import type { UnitOutline } from "./outline.ts";
import { patiently } from "./patience.ts";
import { queriesOf, type Query } from "./queries.ts";

/** The rules, on one unit. */
export interface Run {
  readonly unit: Unit;
  readonly outline: UnitOutline;
  readonly deployment: Deployment;
  readonly config: Config;
  readonly triesOtherInputs: boolean;
}

export interface Answers {
  readonly candidates: readonly Candidate[];
  readonly undecided: readonly OpenCheck[];
}

/** What could be neither shown nor ruled out. */
export interface OpenCheck extends Pick<Undecided, "rule" | "message"> {
  /** The block that it is about. */
  readonly topic: string;
  readonly at: Region;
  /** The finding that it would be, and its key. */
  readonly suspect?: Candidate;
  readonly key?: string;
  readonly needsOtherInputs?: boolean;
  readonly compares?: Query["compares"];
  readonly gaveUp?: boolean;
  /** Whether Terraform itself would stop there, with the inputs at hand. */
  readonly isRefused?: boolean | undefined;
}

/** Stands for every rule, where something was not examined at all. */
export const ANY_RULE = "all";
const MAX_STEPS_FOR_OTHER_INPUTS = 1_000_000;

export function runRules(run: Run): Answers {
  const { unit, deployment, config } = run;
  const rules = allRules.filter(
    (rule) => config.rules[rule.id] !== "off" && (deployment.isRoot || !rule.needsWholeRoot),
  );
  const found = new Map<string, Candidate>();
  const fallbacks = new Set<string>();
  const undecided: OpenCheck[] = [];
  const leaveOpen = (
    rule: string,
    topic: string,
    { at, message, gaveUp, isRefused }: OpenGap,
    more?: Partial<OpenCheck>,
  ): void => {
    undecided.push({ rule, topic, at: regionOf(at), message: withoutHoles(message), gaveUp, isRefused, ...more });
  };

  const opened = once(() => deployment.opened());
  const decidingDefaults = once(() => new DecidingDefaults(deployment, opened()));

  /** A finding that would be milder if it rested on a default is worth a search for one. */
  function weighedCandidateOf(query: Query, key: string, faults: readonly Fault[]): Candidate {
    const candidate = candidateOf(query.rule, faults, run);
    const { usualSeverity } = candidate;
    const mayBeMilder =
      usualSeverity === "error"
        ? hasInputsElsewhere(unit)
        : usualSeverity === "warning" && query.rule.needsWholeRoot && !unit.hasNamedInputs && unit.code.isLibrary;
    if (!mayBeMilder) return candidate;
    const defaults = decidingDefaults().of(query, key);
    if (defaults.length === 0) return candidate;
    const explained = faults.map((fault) => ({ ...fault, evidence: [...defaults, ...fault.evidence] }));
    return candidateOf(query.rule, explained, run);
  }

  function tryInputsAtHand(rule: Rule): void {
    const faults = new Map<string, Fault[]>();
    const askedBy = new Map<string, Query>();
    const ask = patiently(judgeInFocus, deployment);
    for (const query of queriesOf(rule, deployment)) {
      const { certain, possible, gaps } = ask(query);
      // Inputs with which the plan fails are defaults or placeholders, so such a slip is left to the run with all inputs.
      const counts = (fault: Fault): boolean => query.wiring?.otherInputs !== "all" || !restsOnInput(fault);
      for (const each of certain) for (const fault of each.faults.filter(counts)) append(faults, each.key, fault);
      for (const { key } of certain) askedBy.set(key, query);
      if (query.wiring?.isFallback) for (const { key } of certain) fallbacks.add(key);
      // A module on its own has no inputs at hand, so nearly everything about it depends on them.
      if (!deployment.isRoot || query.wiring) continue;
      for (const gap of gaps) leaveOpen(rule.id, query.topic, gap, { compares: query.compares });
      for (const { key, faults: seen, dependsOn } of possible) {
        const [fault] = seen;
        const condition = dependsOn.slice(0, 3).join(" and on ") || "values that are not known";
        const own = { at: fault.at, message: `This may hold, depending on ${condition}: ${fault.consequence}` };
        // Where the query gave up, that is the reason.
        const gap = dependsOn.length > 0 ? own : (gaps.at(-1) ?? own);
        leaveOpen(rule.id, query.topic, gap, { key, suspect: candidateOf(rule, [fault], run) });
      }
    }
    for (const [key, query] of askedBy) {
      const same = faults.get(key);
      if (same) found.set(key, weighedCandidateOf(query, key, same));
    }
  }

  /** False if it ran out of steps. Each rule has its own, so that a costly one takes nothing from the others. */
  function tryOtherInputs(rule: Rule, open: Deployment): boolean {
    const limit = workDone() + MAX_STEPS_FOR_OTHER_INPUTS;
    const ask = patiently(judge, open);
    for (const query of queriesOf(rule, open, true)) {
      if (workDone() > limit) return false;
      const { certain, possible, gaps } = ask(query);
      for (const { at, message } of query.wiring ? [] : gaps)
        leaveOpen(rule.id, query.topic, { at, message: `With other inputs: ${message}` }, { needsOtherInputs: true });
      for (const each of query.wiring?.otherInputs === "all" ? certain : possible) {
        const shown = each.faults[0].otherInputs && !found.has(each.key) && demonstrate(open, query, each);
        if (shown) found.set(each.key, candidateOf(rule, shown.faults, run, shown.inputs));
      }
    }
    for (const holder of rule.pathChoices ? open.pathHolders().filter(({ isOutput }) => isOutput) : [])
      for (const fault of rule.pathChoices?.check(holder, open) ?? [])
        found.set(keyOf(subjectOf(rule, fault)), candidateOf(rule, [fault], run));
    return true;
  }

  /** False if it ran out of steps. */
  function tryDormantBlocks(open: Deployment): boolean {
    const dormant = new DormantBlocks(deployment);
    const limit = workDone() + MAX_STEPS_FOR_OTHER_INPUTS;
    for (const rule of dormant.mayBeAtFault ? rules : [])
      for (const query of dormant.queriesOf(rule, open)) {
        if (workDone() > limit) return false;
        for (const { key, faults, inputs } of dormant.faultsOf(query, open))
          if (!found.has(key)) found.set(key, candidateOf(rule, faults, run, inputs));
      }
    return true;
  }

  rules.forEach(tryInputsAtHand);
  const [variable] = unit.code.tree.root.module.variables.values();
  if (variable && run.triesOtherInputs) {
    const open = opened();
    const finished = [...rules.map((rule) => tryOtherInputs(rule, open)), !deployment.isRoot || tryDormantBlocks(open)];
    if (finished.includes(false))
      leaveOpen(
        ANY_RULE,
        "",
        { at: variable, message: "This root is too large for all of its other inputs to be tried." },
        { needsOtherInputs: true },
      );
  }
  for (const [topic, gap] of deployment.instances.gaps) leaveOpen(ANY_RULE, topic, { ...gap, gaveUp: true });
  // What seems to be missing may be among the instances that were left out.
  const unsure = new Set(
    rules.flatMap(({ id, needsWholeRoot }) => (deployment.evaluation.isFull && needsWholeRoot ? id : [])),
  );
  const all = [...found.values()].filter(({ rule }) => !unsure.has(rule));
  const isFallback = (each: Candidate): boolean => fallbacks.has(keyOf(each));
  const isSaidBetter = ({ rule, address }: Candidate): boolean =>
    all.some((other) => other.rule === rule && other.address === address && !isFallback(other));
  return {
    candidates: withoutSuperseded(all.filter((each) => !isFallback(each) || !isSaidBetter(each))),
    undecided: undecided.filter(({ key }) => !found.has(key ?? "")),
  };
}

/** One cause, one finding. */
function withoutSuperseded(all: readonly Candidate[]): Candidate[] {
  const causeOf = (each: Candidate, rule: string): string => keyOf({ ...each, rule, variant: "" });
  const beatenBy = (winners: readonly Candidate[]): Set<string> =>
    new Set(
      winners.flatMap(
        (each) => allRules.find(({ id }) => id === each.rule)?.supersedes?.map((rule) => causeOf(each, rule)) ?? [],
      ),
    );
  // What needs other inputs does not hide what is wrong with those at hand.
  const [byAny, atHand] = [beatenBy(all), beatenBy(all.filter(({ inputs, source }) => !inputs || !source))];
  return all.filter((each) => !(each.inputs ? byAny : atHand).has(causeOf(each, each.rule)));
}

/** The keys of what is found, and of what could not be ruled out. */
export function openKeys({ candidates, undecided }: Answers): Set<string> {
  return new Set([...candidates.map(keyOf), ...undecided.flatMap(({ key }) => key ?? [])]);
}
