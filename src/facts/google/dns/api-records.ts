// A private zone for one of Google's domains hides the public names, so it has to answer for them, with addresses that have a route.
import { dnsName, MANAGED_ZONES } from "../../../model/paths/dns.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Flaw, Hop, HopFinder } from "../../../model/schema/facts.ts";
import { allOf } from "../../shared.ts";
import { mayHaveUnseen } from "../elsewhere.ts";
import { named } from "../../../model/resources/labels.ts";
import { defaultRouteSwitch, lacksRoute } from "../network/routes.ts";
import { hasAny, NETWORK, RECORD, ZONE } from "../types.ts";
import { API_DOMAINS } from "./api-addresses.ts";
import { RESOLVERS } from "./api-domains.ts";

/** Clients only call the names under these. */
const WILDCARD_DOMAINS = API_DOMAINS.filter((domain) => domain !== "gcr.io");

/** The names of the private addresses, which can have zones of their own. */
const ADDRESS_NAMES = ["private.googleapis.com", "restricted.googleapis.com"];

const nameOf = (record: Resource): string | undefined => dnsName(record.get("name"));

/** Undefined unless it is a private zone for Google's names, all of whose records are here and known by name. */
function recordsOf(zone: Resource): Resource[] | undefined {
  if (
    ![...API_DOMAINS, ...ADDRESS_NAMES].includes(dnsName(zone.get("dns_name")) ?? "") ||
    !zone.get("visibility").is("private")
  )
    return undefined;
  const asksOthers = ["forwarding_config", "peering_config"].some((path) => !zone.get(path).isEmpty);
  if (asksOthers || mayHaveUnseen(zone, RECORD) || hasAny(zone, RESOLVERS) || zone.mayBeLookedUpBy(ZONE))
    return undefined;
  const records = allOf(zone, RECORD).filter((record) => record.get("managed_zone").referent(ZONE)?.is(zone) ?? true);
  return records.every(nameOf) ? records : undefined;
}

function missingName(zone: Resource, records: readonly Resource[]): Omit<Flaw, "severity" | "consequence"> | undefined {
  const domain = dnsName(zone.get("dns_name")) ?? "";
  const names = records.map(nameOf);
  if (ADDRESS_NAMES.includes(domain) && !names.includes(domain))
    return {
      cause: `The zone hides the public record for \`${domain}\`, and has none of its own.`,
      help: "Add an A record for that name, with the private addresses.",
      settings: [zone.get("dns_name")],
    };
  const wildcard = records.find((record) => nameOf(record) === `*.${domain}`);
  if (!wildcard) {
    // Records for single services show that the others are meant to stay unresolved.
    const isSelective = names.some((name) => name !== domain && !/^(private|restricted)\./.test(name ?? ""));
    if (isSelective || !WILDCARD_DOMAINS.includes(domain)) return undefined;
    return {
      cause: `The zone hides the public names, and has no record for \`*.${domain}\`.`,
      help: "Add that record, and point it at the private addresses.",
      settings: [zone.get("dns_name")],
    };
  }
  const [alias] = wildcard.get("type").is("CNAME") ? wildcard.all("rrdatas") : [];
  const target = dnsName(alias);
  if (!alias || !target || !`.${target}`.endsWith(`.${domain}`)) return undefined;
  if (names.includes(target) || (zone.model.has(MANAGED_ZONES, target) && target !== domain)) return undefined;
  return {
    cause: `Its wildcard record points at ${alias.shown ?? "a name"} in the same zone, which has no record for it.`,
    help: "Add an A record for that name, with the private addresses.",
    settings: [alias],
  };
}

function nameHop(zone: Resource): Hop | undefined {
  const records = recordsOf(zone);
  if (!records) return undefined;
  const lack = missingName(zone, records);
  const part = "Google's names";
  if (!lack) return { state: "open", part, by: records };
  const consequence = `The networks that see ${named(zone)} cannot resolve Google's names under it.`;
  return { state: "blocked", part, flaw: { ...lack, severity: "warning", consequence } };
}

function routeHop(zone: Resource): Hop | undefined {
  const values = (recordsOf(zone) ?? []).flatMap((record) => record.all("rrdatas"));
  const addresses = values.flatMap(({ text }) => (text?.startsWith("199.36.153.") ? [text] : []));
  const value = values.find(({ text }) => text === addresses[0]);
  const network = (addresses.length > 0 ? zone.valuesAt("private_visibility_config.networks.network_url") : [])
    .map((url) => url.referent(NETWORK))
    .find((each) => each && lacksRoute(each, { addresses }));
  if (!network || !value) return undefined;
  return {
    state: "blocked",
    flaw: {
      severity: "warning",
      consequence: `Clients in ${network.label} cannot reach the addresses that ${zone.label} gives them.`,
      cause: "The network deletes its default route, and no other route covers those addresses.",
      help: 'Add a route for their range with `next_hop_gateway = "default-internet-gateway"`.',
      settings: [value, defaultRouteSwitch(network)],
    },
  };
}

export const apiRecordHops: readonly HopFinder[] = [
  { kind: "name", find: nameHop },
  { kind: "route", find: routeHop },
];
