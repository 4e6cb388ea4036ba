// The private zones, and the records in them, that Cloud DNS refuses.
import { dnsName, MANAGED_ZONES } from "../../../model/paths/dns.ts";
import { directReadOf } from "../../../model/resources/origins.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { secondRecord } from "../../records.ts";
import { docs } from "../../shared.ts";
import { networkKeyOf } from "../identity.ts";
import { namedBeside } from "../../../model/resources/labels.ts";
import { doubtingDefaults } from "../placeholders.ts";
import { PROVIDER_REPORTS, ZONE } from "../types.ts";

const source = docs("google", "dns_managed_zone");
const NO_ADDRESSES = ["id", "self_link", "ip_cidr_range", "dns_name", "connection_name"];

function publicByDefault(zone: Resource): Reason | undefined {
  const visibility = zone.get("visibility");
  if (visibility.isWritten && visibility.text !== "public") return undefined;
  const block = ["private_visibility_config.networks", "forwarding_config", "peering_config"]
    .map((path) => zone.get(path))
    .find(({ isEmpty }) => !isEmpty);
  return (
    block && {
      cause: `Only a private zone takes \`${block.path[0]}\`, and this one is public${visibility.isWritten ? "" : " by default"}.`,
      help: 'Set `visibility = "private"`.',
      settings: [block, visibility],
    }
  );
}

const viewersOf = (zone: Resource): string[] =>
  zone.valuesAt("private_visibility_config.networks.network_url").flatMap((network) => networkKeyOf(network) ?? []);

function secondOfItsName(zone: Resource): Reason | undefined {
  const name = dnsName(zone.get("dns_name"));
  const earlier = (name ? zone.model.find(MANAGED_ZONES, name) : []).filter(({ address }) => address < zone.address);
  const twin = earlier.find((other) => viewersOf(other).some((network) => viewersOf(zone).includes(network)));
  return (
    twin && {
      cause: `A network sees only one private zone for ${zone.get("dns_name").shown ?? "a name"}, and its network has ${namedBeside(twin, zone)} already.`,
      help: "Keep one zone, with the records of both.",
      settings: [zone.get("dns_name"), twin.get("dns_name")],
    }
  );
}

export const zoneConflicts: readonly Conflict[] = [
  { id: "public", source, isUncertain: true, find: publicByDefault },
  { id: "second zone", source, isUncertain: true, find: secondOfItsName },
];

function privateZoneOf(record: Resource): Resource | undefined {
  const zone = record.get("managed_zone").referent(ZONE);
  return zone?.get("visibility").text === "private" ? zone : undefined;
}

function aliasAtApex(record: Resource): Reason | undefined {
  const zone = record.get("type").text === "CNAME" ? privateZoneOf(record)?.get("dns_name") : undefined;
  const name = record.get("name");
  if (!zone || name.symbol === undefined || name.symbol !== zone.symbol) return undefined;
  return {
    cause: "The name of a zone itself cannot be a CNAME.",
    help: "Make it an A record, and keep the CNAME for the names under it.",
    settings: [name, record.get("type")],
  };
}

function outsideZone(record: Resource): Reason | undefined {
  const [name, zone] = [record.get("name"), privateZoneOf(record)?.get("dns_name")];
  const [own, domain] = [dnsName(name), dnsName(zone)];
  if (!zone || !own || !domain || `.${own}`.endsWith(`.${domain}`)) return undefined;
  return {
    cause: `A record's name must end in that of its zone, ${zone.shown ?? "which it does not"}.`,
    help: "Correct the name, or choose another zone.",
    settings: [name, zone],
  };
}

/** A module that adds the zone's name to one that has it already gives this. */
function emptyLabel(record: Resource): Reason | undefined {
  const [name, domain] = [record.get("name"), dnsName(privateZoneOf(record)?.get("dns_name"))];
  if (!domain || !dnsName(name)?.endsWith(`${domain}..${domain}`)) return undefined;
  return {
    cause: `Its name, ${name.shown ?? "as it is put together"}, has that of its zone twice, with an empty label between.`,
    help: "Give only the part before the zone's name, where that is added for you.",
    settings: [name],
  };
}

/** What a value has to be, and is not. */
function misfitOf(value: Setting, type: string | undefined): string | undefined {
  const read = directReadOf(value);
  if (type === "CNAME") return /[a-z\d]$/i.test(value.outline) ? "a name that ends in a dot" : undefined;
  if (type !== "A") return undefined;
  const isOther = read
    ? /^(data\.)?google_/.test(read.source.type) && NO_ADDRESSES.includes(read.attribute)
    : /\/\d+$|^[a-z][-\w]*\.[-\w.]*[a-z]\.?$/.test(value.outline);
  return isOther ? "a single address" : undefined;
}

function unfitValue(record: Resource): Reason | undefined {
  const type = record.get("type");
  for (const value of privateZoneOf(record) && !record.isPlanView ? record.all("rrdatas") : []) {
    const wanted = misfitOf(value, type.text);
    const cause = `Each value of such a record is ${wanted}, and ${value.shown ?? "one"} is not.`;
    if (wanted) return { cause, help: "Correct the value, or the record's `type`.", settings: [value, type] };
  }
  return undefined;
}

export const recordConflicts: readonly Conflict[] = [
  { id: "outside zone", source: docs("google", "dns_record_set"), isUncertain: true, find: outsideZone },
  { id: "empty label", source: docs("google", "dns_record_set"), isUncertain: true, find: emptyLabel },
  ...doubtingDefaults({ id: "value", source: `${PROVIDER_REPORTS}/9074`, find: unfitValue }),
  { id: "alias at apex", source: docs("google", "dns_record_set"), isUncertain: true, find: aliasAtApex },
  secondRecord("google_dns_record_set", docs("google", "dns_record_set"), "managed_zone", []),
];
