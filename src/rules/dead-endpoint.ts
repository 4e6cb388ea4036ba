import { atMost } from "../contract/severity.ts";
import type { Block } from "../hcl/syntax.ts";
import { textOf } from "../hcl/text-file.ts";
import { nameOfAttribute, type AddressRead } from "../model/addresses/address-read.ts";
import type { Consumer } from "../model/addresses/consumer.ts";
import { earlierReadsOf } from "../model/addresses/earlier-reads.ts";
import { readInstead, respell } from "../model/remedies/respelling.ts";
import { USERS } from "../model/schema/roles.ts";
import { wordsOf } from "../util/words.ts";
import { aboutConsumer, aboutPitfall, defineRule, sentence } from "./rule.ts";
import { brokenExpressions } from "./wiring/failures.ts";
import { misreadings } from "./wiring/misreadings.ts";
import { forgottenTwins } from "./wiring/twins.ts";

export const deadEndpoint = defineRule({
  id: "dead-endpoint",
  summary: "A consumer gets an address that this configuration switches off or leaves empty.",
  supersedes: ["endpoint-ca-mismatch"],
  failedReads: {
    about: ({ isOptional }) => !isOptional,
    faultOf(consumer, { read, list, at }) {
      const consequence = `The plan fails at ${consumer.label}: it takes an element of ${nameOfAttribute(read)}, which is always empty.`;
      return {
        ...aboutConsumer(consumer, read, { ...list, consequence, fixes: [respell(read, list.respellings)] }),
        at,
      };
    },
  },
  wiring: [
    misreadings(({ holder }, { hidden }) => holder === "output" || hidden !== undefined),
    brokenExpressions(({ holder }) => holder === "output"),
    forgottenTwins,
  ],
  consumers: {
    roles: [...USERS, "lookup", "output", "unread module"],
    about: ({ dead }) => dead && dead.hurts.length > 0 && dead,
    *check(consumer) {
      for (const read of consumer.chosenReads) {
        const { address, owner } = read;
        const { dead } = address;
        if (!dead || dead.kind === "closed") continue;
        const isSure = dead.hurts.includes(consumer.role);
        if (!isSure && !isHandedOnEmpty(consumer, read) && !takesPlaceOfLive(consumer, read)) continue;
        // A data source of another kind may use the value as a mere filter or label.
        if (consumer.role === "lookup" && consumer.resource?.facts.noun !== owner.facts.noun) continue;
        const consequence =
          dead.kind === "empty"
            ? emptyFor(consumer, read)
            : `${sentence(consumer.label)} will be turned away by ${owner.label}.`;
        const fixes = [...(dead.fixes ?? []), respell(read, dead.respellings), readInstead(read, address.instead)];
        const severity = !isSure || mayFailQuietly(consumer) ? atMost(dead.severity, "warning") : dead.severity;
        const fault = aboutConsumer(consumer, read, { ...dead, severity, consequence, fixes });
        yield isSure ? fault : { ...fault, otherInputs: undefined };
      }
    },
  },
  resources: { having: ["no way in"], check: (resource) => aboutPitfall(resource, "no way in") },
});

/** Whether a module that was not read gets an empty address that a workload would miss. */
function isHandedOnEmpty({ role, site }: Consumer, { address: { dead, reach }, attribute }: AddressRead): boolean {
  if (role !== "unread module" || dead?.kind !== "empty" || !dead.hurts.includes("workload")) return false;
  // One that asks for this very address may well expect none.
  const input = site.argument.attribute.name;
  return !input.includes(attribute) && !wordsOf(input).includes(reach);
}

/** An output may offer an address that is empty. One that had a live address of the same resource has readers who need it. */
function takesPlaceOfLive(consumer: Consumer, { owner, attribute }: AddressRead): boolean {
  const reads = consumer.role === "output" && owner.previous ? earlierReadsOf(consumer, owner) : [];
  const isKept = (old: AddressRead): boolean =>
    consumer.addressReads.some((each) => each.attribute === old.attribute && owner.is(each.owner));
  return (
    reads.length > 0 &&
    reads.every((each) => !each.address.dead && each.attribute !== attribute) &&
    !reads.every(isKept)
  );
}

function emptyFor({ label, role, resource }: Consumer, read: AddressRead): string {
  const from = read.owner.is(resource) ? "" : ` from ${read.owner.label}`;
  const gets = `an empty ${nameOfAttribute(read)}${from}`;
  if (role === "connection") return `The provisioners of ${label} cannot connect: they get ${gets}.`;
  return role === "lookup" ? `${label} cannot be read: it gets ${gets}.` : `${sentence(label)} will get ${gets}.`;
}

/** Whether the apply goes on after each of its provisioners fails. */
function mayFailQuietly({ role, site }: Consumer): boolean {
  const provisioners =
    role === "connection" ? (site.block?.blocks ?? []).filter(({ type }) => type === "provisioner") : [];
  const goesOn = ({ attributes }: Block): boolean => {
    const value = attributes.get("on_failure")?.value;
    return value !== undefined && /^"?continue"?$/.test(textOf(value));
  };
  return provisioners.length > 0 && provisioners.every(goesOn);
}
