// From what a query finds in each world to one of three outcomes: it holds, it fails, or it depends.
import { compareSeverity, type Severity } from "../../contract/severity.ts";
import { rejectsArguments, rejectsChoices } from "../../evaluate/instances/checks.ts";
import type { Gap } from "../../evaluate/instances/instances.ts";
import type { ModuleInstance } from "../../evaluate/instances/module-instance.ts";
import type { Answer, World } from "../../evaluate/worlds/questions.ts";
import { asDecidedIn, explore, recording } from "../../evaluate/worlds/world.ts";
import type { Span } from "../../hcl/text-file.ts";
import type { Deployment } from "../../model/deployment.ts";
import type { Fault, Result } from "../../rules/rule.ts";
import { keyOf, subjectOf } from "./candidate.ts";
import type { Query } from "./queries.ts";

/** The faults of one key in their mildest form, and the worlds that have them. */
export interface Sighting {
  readonly key: string;
  readonly faults: readonly [Fault, ...Fault[]];
  readonly worlds: readonly World[];
  /** The worlds in which their resources exist and are sound. */
  readonly clearWorlds: () => World[];
  readonly dependsOn: readonly string[];
}

/** Where a query gave up, its place is a whole block. Else it is the value that a rule could not work out. */
export type OpenGap = Gap & { readonly gaveUp?: boolean; readonly isRefused?: boolean | undefined };

export interface Judgement {
  /** What is there in every world that has its resources. */
  readonly certain: readonly Sighting[];
  readonly possible: readonly Sighting[];
  readonly gaps: readonly OpenGap[];
}

export const isFault = (result: Result): result is Fault => "severity" in result;

/** Whether something exists may hang on an unknown collection being empty, but not on a guessed condition. */
const isSound = (answers: readonly Answer[]): boolean =>
  answers.every(
    ({ question }) => question.input ?? (question.scalar === "" || question.scalar === 0 || question.isAssumption),
  );

export function judge(query: Query, deployment: Deployment): Judgement {
  const keyOfFault = (fault: Fault): string => keyOf(subjectOf(query.rule, fault));
  let span: Span | undefined;
  const { outcomes, gap, isRefused } = explore(() => {
    const { result: target, answers } = recording(() => query.target());
    span ??= target?.span;
    return { results: target ? [...target.check()] : [], isExempt: !target && isSound(answers) };
  });
  const gaps: OpenGap[] = outcomes.flatMap(({ result }) =>
    result.results.filter((each): each is Gap => !isFault(each)),
  );
  if (gap) span = query.span() ?? span;
  if (gap && span)
    gaps.push({ at: span, message: `\`${query.topic}\` was not wholly checked, as ${gap}.`, gaveUp: true, isRefused });
  if (!outcomes.some(({ result }) => result.results.some(isFault))) return { certain: [], possible: [], gaps };

  const worlds = outcomes
    .filter(({ world, result }) => !result.isExempt && !rejectsChoices(deployment.evaluation.root, world))
    .map(({ world, result }) => ({ world, faults: result.results.filter(isFault) }))
    .filter(({ world, faults }) => !modulesOf(faults).some((module) => rejectsArguments(module, world)));
  const certain: Sighting[] = [];
  const possible: Sighting[] = [];
  for (const key of new Set(worlds.flatMap(({ faults }) => faults.map(keyOfFault)))) {
    const found = worlds.map(({ world, faults }) => ({
      world,
      faults: faults.filter((each) => keyOfFault(each) === key),
    }));
    const having = found.filter(({ faults }) => faults.length > 0);
    // Only the mildest form is there in all of them.
    const { faults = [] } =
      having.toSorted((left, right) => compareSeverity(worst(left.faults), worst(right.faults)))[0] ?? {};
    const [fault, ...others] = faults;
    if (!fault) continue;
    const isClear = (each: (typeof found)[number]): boolean =>
      each.faults.length === 0 && !lacksResources(each.world, fault);
    const clear = found.find(isClear);
    const clearWorlds = (): World[] => found.filter(isClear).map(({ world }) => world);
    const dependsOn = differences(having[0]?.world, clear?.world);
    const seenIn = having.map(({ world }) => world);
    (clear || gap ? possible : certain).push({
      key,
      faults: [fault, ...others],
      worlds: seenIn,
      clearWorlds,
      dependsOn,
    });
  }
  return { certain, possible, gaps };
}

const modulesOf = (faults: readonly Fault[]): ModuleInstance[] => [
  ...new Set(
    faults.flatMap(({ involves }) => involves.flatMap((resource) => resource?.backing.instance?.module ?? [])),
  ),
];

const worst = (faults: readonly Fault[]): Severity =>
  faults
    .map(({ severity }) => severity)
    .sort(compareSeverity)
    .at(-1) ?? "notice";

function lacksResources(world: World, { involves, presumes = [] }: Fault): boolean {
  return [...involves, ...presumes].some((resource) =>
    asDecidedIn(world, () => {
      const { result: exists, answers } = recording(() => resource?.exists ?? true);
      return !exists && isSound(answers);
    }),
  );
}

/** What the first world answers in another way than the second. */
function differences(left: World | undefined, right: World | undefined): string[] {
  const differing = left?.choices.filter(({ question, isYes }) => right?.settled(question) === !isYes) ?? [];
  return [...new Set(differing.map(({ question }) => question.subject))];
}
