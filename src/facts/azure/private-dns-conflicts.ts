// The links and records that Azure refuses to make.
import { nameOfZone } from "../../model/paths/dns.ts";
import { tooEarly } from "../../model/paths/order.ts";
import type { Relation } from "../../model/resources/model.ts";
import { directReadOf } from "../../model/resources/origins.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { Conflict, Reason } from "../../model/schema/facts.ts";
import { misreferences } from "../references.ts";
import { allOf, docs } from "../shared.ts";
import { areOtherGroups, awayFromParent } from "./resource-groups.ts";
import { inOtherSubscription } from "./subscriptions.ts";

const ZONE = "azurerm_private_dns_zone";
const source = "https://learn.microsoft.com/azure/dns/private-dns-virtual-network-links";

/** A lookup cannot find its zone in a group that this code has yet to make, unless it waits for that. */
function isTooNewFor(own: Setting, home: Setting): boolean {
  const [group, lookup] = [own.referent("azurerm_resource_group"), home.resource];
  if (!group?.block || !lookup.isLookup || own.symbol === home.symbol || areOtherGroups(own, home)) return false;
  const mayExist = ["count", "for_each"].some((name) => group.block?.attributes.has(name)) || group.isImported;
  return !mayExist && !group.isForeign && !lookup.block?.attributes.has("depends_on") && !home.referent(group.type);
}

const awayFromZone = (argument: string, areApart = areOtherGroups): Conflict["find"] =>
  awayFromParent(argument, ZONE, "zone", areApart);

const LINKS_BY_NETWORK: Relation = {
  name: "links by network",
  applies: (type) => type === "azurerm_private_dns_zone_virtual_network_link",
  keysOf: (link) => [link.get("virtual_network_id").symbol ?? []].flat(),
};

/** The links to the same network that come before this one, so that a pair is reported once. */
const earlierLinks = (link: Resource): Resource[] =>
  link.model
    .find(LINKS_BY_NETWORK, link.get("virtual_network_id").symbol ?? "")
    .filter(({ address }) => address < link.address);

function sameName(link: Resource): Reason | undefined {
  const nameOf = (each: Resource): string | undefined => {
    const zone = each.facts.links?.(each).zone;
    return typeof zone === "object" ? nameOfZone(zone).name : zone;
  };
  const name = nameOf(link);
  const rival = name === undefined ? undefined : earlierLinks(link).find((other) => nameOf(other) === name);
  return (
    rival && {
      cause: `A network can be linked to one zone of a name, once, and ${rival.label} already does that.`,
      help: "Keep one link, and register every endpoint in that zone.",
      settings: [link.get("virtual_network_id"), rival.whole],
      evidence: [link, rival].flatMap((each) => [each.get("private_dns_zone_name"), each.get("private_dns_zone_id")]),
    }
  );
}

function secondRegistration(link: Resource): Reason | undefined {
  const flag = link.get("registration_enabled");
  const rival = flag.isOn() ? earlierLinks(link).find((other) => other.get("registration_enabled").isOn()) : undefined;
  return (
    rival && {
      cause: `A network registers its machines in one zone only, and ${rival.label} has that on too.`,
      help: `Set ${flag.name} to false. Private endpoints do not need it.`,
      settings: [flag, rival.get("registration_enabled")],
    }
  );
}

function singleLabel(zone: Resource): Reason | undefined {
  const name = zone.get("name");
  if (!name.text || name.text.includes(".")) return undefined;
  return {
    cause: "The name of a private zone needs at least two labels.",
    help: "Add a suffix, such as `.internal`.",
    settings: [name],
  };
}

/** The table of zones in Azure's documentation has these, as in `privatelink.{regionName}.azmk8s.io`. */
function withPlaceholder(zone: Resource): Reason | undefined {
  const name = zone.get("name");
  if (!/^privatelink\.(.*\.)?[{<]\w+[}>]\./.test(name.text ?? "")) return undefined;
  return {
    cause: "Its name still holds a placeholder, and the brackets are not allowed in a name.",
    help: "Put in the value that it stands for, such as the region.",
    settings: [name],
  };
}

/** A public zone of the same name may lie beside the private one, unless the name is a service's. */
function inPrivateZone(record: Resource): Reason | undefined {
  const name = record.get("zone_name");
  const zone = directReadOf(name)?.source;
  if (!zone?.type.endsWith(ZONE)) return undefined;
  const mayBePublicToo =
    record.get("resource_group_name").symbol !== zone.get("resource_group_name").symbol ||
    ["azurerm_dns_zone", "data.azurerm_dns_zone"]
      .flatMap((type) => allOf(record, type))
      .some((other) => other.get("name").outline.split(".")[0] === name.outline.split(".")[0]);
  if (mayBePublicToo && !name.outline.startsWith("privatelink.")) return undefined;
  return {
    cause: `That type is for public zones, and ${zone.label} is private.`,
    help: `Use \`${record.type.replace("_dns_", "_private_dns_")}\`.`,
    settings: [name],
  };
}

/** Only a reference makes Terraform wait, so a zone that is named by the same text may not be there yet. */
const beforeZone =
  (argument: string) =>
  (child: Resource): Reason | undefined => {
    const [name, group] = [child.get(argument), child.get("resource_group_name")];
    const zone = name.reads.length === 0 ? name.referent(ZONE) : undefined;
    if (!zone || zone.get("resource_group_name").symbol !== group.symbol) return undefined;
    const reason = tooEarly(name, [zone], "It names its zone without a reference");
    return reason && { ...reason, help: `Write the \`name\` of ${zone.label} there, or add it to \`depends_on\`.` };
  };

export const publicRecordConflicts: readonly Conflict[] = [
  { id: "private zone", source: docs("azurerm", "dns_a_record"), isUncertain: true, find: inPrivateZone },
];

export const zoneConflicts: readonly Conflict[] = [
  { id: "one label", source: "https://learn.microsoft.com/azure/dns/private-dns-privatednszone", find: singleLabel },
  {
    id: "placeholder",
    source: "https://learn.microsoft.com/azure/private-link/private-endpoint-dns",
    find: withPlaceholder,
  },
];

export const linkConflicts: readonly Conflict[] = [
  { id: "other group", source, find: awayFromZone("private_dns_zone_name") },
  // Two inputs may give the same name.
  { id: "new group", source, isUncertain: true, find: awayFromZone("private_dns_zone_name", isTooNewFor) },
  { id: "before zone", source, isUncertain: true, find: beforeZone("private_dns_zone_name") },
  { id: "same name", source, find: sameName },
  { id: "second registration", source, find: secondRegistration },
  {
    id: "other subscription",
    source,
    isUncertain: true,
    find: inOtherSubscription("private_dns_zone_name", ZONE, "zone"),
  },
  misreferences(
    source,
    ["private_dns_zone_name", ZONE, "name"],
    ["virtual_network_id", "azurerm_virtual_network", "id"],
  ),
];

export const recordConflicts: readonly Conflict[] = [
  { id: "other group", source, find: awayFromZone("zone_name") },
  { id: "new group", source, isUncertain: true, find: awayFromZone("zone_name", isTooNewFor) },
  { id: "before zone", source, isUncertain: true, find: beforeZone("zone_name") },
  { id: "other subscription", source, isUncertain: true, find: inOtherSubscription("zone_name", ZONE, "zone") },
  misreferences(source, ["zone_name", ZONE, "name"]),
];
