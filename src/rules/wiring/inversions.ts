import { inversionAt } from "../../model/wiring/inversions.ts";
import { slipOf, type WiringCheck } from "./check.ts";

export const invertedConditions: WiringCheck = {
  isStatic: true,
  isWide: true,
  *check(consumer, site) {
    const inversion = inversionAt(site);
    if (!inversion) return;
    const { condition, input } = inversion;
    yield {
      ...slipOf(consumer, condition, `${input} inverted`),
      severity: "warning",
      consequence: `No value of \`${input}\` ever reaches ${consumer.label}.`,
      cause: "This condition passes it on only while it is empty.",
      help: "Turn the condition round.",
      evidence: [],
      notes: [{ span: consumer.span, message: `\`${input}\` is read here` }],
    };
  },
};
