import type { Reach } from "../contract/report.ts";
import { nameOfAttribute, type AddressRead } from "../model/addresses/address-read.ts";
import type { Consumer } from "../model/addresses/consumer.ts";
import { isInUse } from "../model/addresses/providers.ts";
import { earlierReadsOf } from "../model/addresses/earlier-reads.ts";
import { takenForHost, takesHost } from "../model/addresses/forms.ts";
import { recordOf } from "../model/paths/dns.ts";
import { readInstead } from "../model/remedies/respelling.ts";
import { spell } from "../model/resources/attribute-path.ts";
import type { DnsRecord, Flaw } from "../model/schema/facts.ts";
import { CLIENTS } from "../model/schema/roles.ts";
import { aboutConsumer, defineRule, sentence } from "./rule.ts";
import { copiedTargets } from "./wiring/copies.ts";
import { misnamedOutputs } from "./wiring/misnamed-outputs.ts";
import { swappedOpposites } from "./wiring/opposites.ts";
import { repeatedTargets } from "./wiring/repeats.ts";
import { promisesPrivate, promisesPublic } from "./wording.ts";
import { passedOverNamesakes } from "./wiring/namesakes.ts";

export const wrongEndpoint = defineRule({
  id: "wrong-endpoint",
  summary: "The public address of something private reaches a consumer, or a private address is published.",
  supersedes: ["dead-endpoint"],
  wiring: [copiedTargets, repeatedTargets, swappedOpposites, misnamedOutputs, passedOverNamesakes],
  consumers: {
    roles: [...CLIENTS, "file", "record", "argument", "output", "carrier"],
    where: (site) => (site.role === "carrier" ? promisesPrivate(site) : site.role !== "argument" || takesHost(site)),
    about: ({ reach, dead, form }) =>
      dead?.kind === "closed"
        ? { ...dead, otherInputs: "warning" }
        : (reach === "public" || reach === "private" || form !== undefined) && dead?.kind !== "empty",
    *check(consumer) {
      const { addressReads } = consumer;
      for (const read of consumer.chosenOf(addressReads).filter(({ address }) => address.dead?.kind !== "empty")) {
        if (consumer.site.holder === "output" && isDialledClosed(consumer, read)) continue;
        const flaw =
          closed(consumer, read) ??
          misplaced(consumer, read, addressReads) ??
          published(consumer, read) ??
          rerouted(consumer, read) ??
          malformed(consumer, read);
        if (flaw) yield aboutConsumer(consumer, read, flaw);
      }
    },
  },
});

/** One cause, one finding: a client that fails says more than an output that nobody may read. */
function isDialledClosed({ deployment }: Consumer, { address, owner }: AddressRead): boolean {
  const isClosed = (other: AddressRead): boolean => owner.is(other.owner) && other.address.dead?.kind === "closed";
  return (
    address.dead?.kind === "closed" &&
    [...deployment.readersOf(owner)].some(
      (reader) => CLIENTS.includes(reader.role) && !isIdleInModule(reader) && reader.addressReads.some(isClosed),
    )
  );
}

/** Whether the output of a called module made the promise first, so that the finding belongs there. */
function repeatsPromise({ deployment, site }: Consumer, { held }: AddressRead): boolean {
  const passed = new Set(held?.route().map(({ step }) => step?.span));
  return deployment.sites.some(
    (other) => other.node !== site.node && passed.has(other.argument.attribute) && promisesPrivate(other),
  );
}

/** Old modules set up a provider of their own for resources that are mostly off. */
const isIdleInModule = ({ site: { holder, node, block }, deployment }: Consumer): boolean =>
  holder === "provider" && node.outerCall !== undefined && block !== undefined && !isInUse(block, deployment);

function closed(consumer: Consumer, read: AddressRead): Flaw | undefined {
  const { address, owner } = read;
  if (address.dead?.kind !== "closed") return undefined;
  const reason = { ...address.dead, fixes: [...(address.dead.fixes ?? []), readInstead(read, address.instead)] };
  if (CLIENTS.includes(consumer.role)) {
    return {
      ...reason,
      severity: isIdleInModule(consumer) ? "notice" : reason.severity,
      consequence: `${sentence(consumer.label)} will not reach ${owner.label}: it gets the public address, which is closed.`,
    };
  }
  if (consumer.role !== "output" || promisesPublic(consumer.site) || repeatsPromise(consumer, read)) return undefined;
  return {
    ...reason,
    severity: "warning",
    // A library has no inputs of its own, and its output must be right for all that its callers may give.
    ...(consumer.deployment.unit.code.isLibrary && { otherInputs: "warning" }),
    consequence: `Whoever reads ${consumer.label} will not reach ${owner.label}: it holds the public address, which is closed.`,
  };
}

function misplaced(consumer: Consumer, read: AddressRead, all: readonly AddressRead[]): Flaw | undefined {
  const { address, owner } = read;
  if (address.reach !== "public") return undefined;
  const record = consumer.role === "record" && !address.resolvesPrivately ? recordOf(consumer) : undefined;
  const isInPrivateZone = record?.isAddressRecord === true && record.visibility === "private";
  // An output that lists both addresses of something is an inventory, whatever it is called.
  // So is a command that gets to a private address by way of a public one.
  const isCommand = consumer.expression.kind === "template";
  const listsBoth = all.some((other) => (isCommand || owner.is(other.owner)) && other.address.reach === "private");
  const isCalledPrivate = promisesPrivate(consumer.site) && !listsBoth && !repeatsPromise(consumer, read);
  if ((!isInPrivateZone && !isCalledPrivate) || !owner.isPrivate) return undefined;
  return {
    severity: address.resolvesPrivately ? "notice" : "warning",
    consequence: isInPrivateZone
      ? `${consumer.label} sends private traffic to the public address of ${owner.label}.`
      : `${sentence(consumer.label)} promises a private address, but holds the public one of ${owner.label}.`,
    cause: `It reads ${nameOfAttribute(read)}, which is public here${isInPrivateZone ? ", and its zone is private" : ""}.`,
    help: address.instead ? `Read \`${spell(address.instead).slice(1)}\` instead.` : "Read a private address instead.",
    settings: address.settings ?? [],
    fixes: [readInstead(read, address.instead)],
  };
}

/** A provider or a provisioner may run outside the network. A workload that had the private address runs inside it. */
function rerouted(consumer: Consumer, read: AddressRead): Flaw | undefined {
  const { address, owner } = read;
  if (!consumer.deployment.base || address.reach !== "public" || address.resolvesPrivately) return undefined;
  const earlier = consumer.role === "workload" && owner.isPrivate ? earlierReadsOf(consumer, owner) : [];
  const isLive = ({ address: each }: AddressRead, reach: Reach): boolean => each.reach === reach && !each.dead;
  const lost = earlier.find((each) => isLive(each, "private"));
  if (!lost || earlier.some((each) => isLive(each, "public"))) return undefined;
  const keepsPrivate = (reader: Consumer): boolean =>
    reader.address === consumer.address &&
    reader.addressReads.some((each) => owner.is(each.owner) && isLive(each, "private"));
  if ([...consumer.deployment.readersOf(owner)].some(keepsPrivate)) return undefined;
  return {
    severity: "warning",
    consequence: `After this change, ${consumer.label} dials the public address of ${owner.label}.`,
    cause: `It read ${nameOfAttribute(lost)}, which is private, and now reads ${nameOfAttribute(read)}.`,
    help: "Read the private address again, unless it no longer runs in that network.",
    settings: address.settings ?? [],
    fixes: [readInstead(read, address.instead)],
  };
}

const EXCESS = {
  URL: "starts with `https://`",
  "host and port": "ends with the port",
  "host and path": "ends with a path",
};

function malformed(consumer: Consumer, read: AddressRead): Flaw | undefined {
  const { address, owner } = read;
  const sign = takenForHost(consumer, read);
  if (!sign || !address.form) return undefined;
  return {
    severity: "warning",
    consequence: `${sentence(consumer.label)} gets an address of ${owner.label} that will not resolve.`,
    cause: `${sentence(nameOfAttribute(read))} ${EXCESS[address.form]}, and ${sign}.`,
    help: address.instead ? `Read \`${spell(address.instead).slice(1)}\` instead.` : "Keep only the host name.",
    settings: [],
    fixes: [readInstead(read, address.instead)],
  };
}

function published(consumer: Consumer, read: AddressRead): Flaw | undefined {
  const { address, owner } = read;
  const record = consumer.role === "record" && address.reach === "private" ? recordOf(consumer) : undefined;
  if (!record?.isAddressRecord || record.visibility !== "public") return undefined;
  // A reserved address may be anything's. That of a private endpoint is not published on purpose.
  const mayBeMeant = address.isOftenPublished && !owner.facts.replacement?.matters(owner);
  return {
    severity: mayBeMeant && !missesPublicAddress(consumer, read, record) ? "notice" : "warning",
    consequence: `${consumer.label} publishes a private address, which nobody on the internet can reach.`,
    cause: `It reads ${nameOfAttribute(read)} of ${owner.label}, and its zone is public.`,
    help: "Move the record to a private zone, or point it at a public address.",
    settings: address.settings ?? [],
  };
}

/** Whether there is a public address that no record carries, so that the private one is likely a slip. */
function missesPublicAddress({ deployment, site }: Consumer, { address }: AddressRead, record: DnsRecord): boolean {
  const holders = /private|internal/i.test(`${record.name.outline} ${site.resource?.name}`)
    ? []
    : (address.isOftenPublished?.publicHolders() ?? []);
  const isPublicRecord = (reader: Consumer): boolean =>
    reader.role === "record" && reader.addressReads.some((each) => each.address.reach === "public");
  return holders.length > 0 && !holders.some((holder) => [...deployment.readersOf(holder)].some(isPublicRecord));
}
