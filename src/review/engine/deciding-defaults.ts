// What is missing leaves no trace, so the default that leaves it out has to be found by trying others.
import type { World } from "../../evaluate/worlds/questions.ts";
import { workDone } from "../../evaluate/worlds/world.ts";
import type { Deployment } from "../../model/deployment.ts";
import type { Fault, Rule } from "../../rules/rule.ts";
import { remember } from "../../util/cache.ts";
import { distinct, groupBy } from "../../util/collections.ts";
import { judge } from "./judge.ts";
import { queriesOf, type Query } from "./queries.ts";

/** For all the findings of one unit. */
const MAX_STEPS = 1_000_000;

export class DecidingDefaults {
  private readonly queries = new Map<Rule, Map<string, Query[]>>();
  private stepsLeft = MAX_STEPS;

  constructor(
    private readonly atHand: Deployment,
    private readonly open: Deployment,
  ) {}

  /** The fewest defaults of the root in place of which other values would cure the fault of this key. */
  of(asked: Query, key: string): Fault["evidence"] {
    const { evaluation, inputs } = this.atHand;
    const names = this.worldsWithout(asked, key)
      .map((world) => this.departuresOf(world))
      .find((departures) => departures.length > 0 && !departures.some((name) => inputs.given.get(name)));
    const { variables } = evaluation.tree.root.module;
    return [...variables].flatMap(([name, block]) =>
      names?.includes(name) ? evaluation.rootVariable(name, block) : [],
    );
  }

  private worldsWithout({ rule, topic }: Query, key: string): World[] {
    const byTopic = remember(this.queries, rule, () => groupBy([...queriesOf(rule, this.open)], (each) => each.topic));
    for (const query of byTopic.get(topic) ?? []) {
      if (this.stepsLeft <= 0) break;
      const start = workDone();
      const { certain, possible } = judge(query, this.open);
      // The instances of a block are mostly alike, so the first that has the fault speaks for all.
      const clear = [...certain, ...possible].find((each) => each.key === key)?.clearWorlds();
      this.stepsLeft -= workDone() - start;
      if (clear) return clear;
    }
    return [];
  }

  /** The variables in which a world departs from the inputs at hand. */
  private departuresOf({ choices }: World): string[] {
    const names = choices.flatMap(({ question: { input, preferred }, isYes }) =>
      input && isYes !== preferred ? input.variable.name : [],
    );
    return distinct(names).filter((name) => this.open.evaluation.openInputs.get(name)?.atHand !== undefined);
  }
}
