import { braceOf } from "../../hcl/edit/change.ts";
import type { Site } from "../../model/addresses/sites.ts";
import { dnsName, LINKS, nameOfZone } from "../../model/paths/dns.ts";
import { createdHere } from "../../model/paths/named.ts";
import { referenceTo, remedy, type Remedy } from "../../model/remedies/remedies.ts";
import type { Relation } from "../../model/resources/model.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Setting } from "../../model/resources/setting.ts";
import type { DnsRecord, Flaw, Hold, ResourceFacts, ZoneLink, ZoneName } from "../../model/schema/facts.ts";
import { docs } from "../shared.ts";
import { mayHaveChild } from "./azapi/unread.ts";
import { misspelt } from "./misspelt-zones.ts";
import { hidesNames } from "./narrower-zones.ts";
import { networkNamedBy, networkOfSubnet } from "./network.ts";
import { linkConflicts, publicRecordConflicts, recordConflicts, zoneConflicts } from "./private-dns-conflicts.ts";
import { endpointsRegisteredIn, isZoneGroupBlock, PRIVATE_ENDPOINT } from "./zone-group.ts";
import { properZoneFor } from "./zone-names.ts";

const ZONE = "azurerm_private_dns_zone";
const A_RECORD = "azurerm_private_dns_a_record";
const LINK = "azurerm_private_dns_zone_virtual_network_link";
const SERVERS = ["azurerm_postgresql_flexible_server", "azurerm_mysql_flexible_server"];
/** What a record may lead to, with the argument that says where that is. */
const SUBNET_OF: Readonly<Record<string, string>> = {
  [PRIVATE_ENDPOINT]: "subnet_id",
  azurerm_container_app_environment: "infrastructure_subnet_id",
  azurerm_api_management: "virtual_network_configuration.subnet_id",
  azurerm_app_service_environment_v3: "subnet_id",
};
const ZONES = [ZONE, `data.${ZONE}`];

/** The zone that an id, or a name, stands for. */
export function zoneNamedBy(setting: Setting): ZoneName {
  const zone = setting.referent(...ZONES);
  const named = zone && nameOfZone(zone);
  if (named) return { ...named, settings: [setting, ...named.settings] };
  const last = setting.outline.split("/").at(-1)?.toLowerCase() ?? "";
  const name = last.includes("*") || !last.includes(".") ? undefined : last;
  return { name, label: name && !setting.isSecret ? `\`${name}\`` : "another zone", settings: [setting] };
}

/** azurerm 5 names the zone by its id. */
function zoneArgument(resource: Resource, byName: string): Setting {
  const id = resource.get("private_dns_zone_id");
  return id.isWritten ? id : resource.get(byName);
}

/** For a linked zone with the public name of a service. A record or an endpoint in it says more. */
const isEmptyShadow = (zone: Resource): boolean =>
  properZoneFor(nameOfZone(zone).name ?? "") !== undefined &&
  zone.model.has(LINKS, zone.id) &&
  !zone.isReferredTo(/_record$/) &&
  endpointsRegisteredIn(zone).length === 0;

function shadowing(zone: ZoneName): Flaw | undefined {
  const proper = properZoneFor(zone.name ?? "");
  if (!proper) return undefined;
  return {
    severity: "warning",
    consequence: `Networks linked to the zone ${zone.label} cannot resolve the service's other accounts.`,
    cause: "The zone covers the service's whole public domain, so it hides every name that it has no record for.",
    help: `Rename it to \`${proper}\`, or to the full name of the one host.`,
    settings: zone.settings.toReversed(),
  };
}

function privateRecord(record: Resource): DnsRecord {
  const argument = zoneArgument(record, "zone_name");
  const zone = zoneNamedBy(argument);
  const isAddressRecord = record.type === A_RECORD;
  const values = record.get(isAddressRecord ? "records" : "record");
  return {
    name: record.get("name"),
    values,
    isAddressRecord,
    zone: argument.referent(...ZONES),
    zoneName: zone.name,
    visibility: "private",
  };
}

/** The key under which a host name in a zone is claimed, by a record or by a zone group. */
export const hostKey = (name: Setting, zone: Setting): string =>
  `host ${name.symbol?.toLowerCase()} in ${zoneKey(zone)}`;

/** Equal for the same zone, however many data sources look it up. */
export function zoneKey(setting: Setting): string | undefined {
  const zone = setting.referent(...ZONES);
  if (!zone?.isLookup) return zone?.id ?? setting.symbol;
  // An aliased provider may be for another subscription, which can have a zone of the same name.
  if (zone.block?.attributes.has("provider")) return zone.id;
  return [zone.get("resource_group_name").symbol, zone.get("name").symbol].join(" ");
}

export const A_RECORDS: Relation = {
  name: "private A records",
  applies: (type) => type === A_RECORD,
  keysOf: (record) => [
    `name ${record.get("name").symbol?.toLowerCase() ?? ""}`,
    ...record.all("records").map(({ symbol }) => `address ${symbol}`),
  ],
};

function managedName(record: Resource): Hold[] {
  const setting = record.get("name");
  return record.type === A_RECORD ? [{ key: hostKey(setting, zoneArgument(record, "zone_name")), setting }] : [];
}

const isAzapiBody = (site: Site): boolean =>
  site.resource?.type.startsWith("azapi_") === true && site.argument.path[0] === "body" && !isZoneGroupBlock(site);

function unlinked(zone: Resource): (Flaw & { byLink: true }) | undefined {
  const viaRecords = ["zone_name", "private_dns_zone_id"]
    .flatMap((path) => zone.referrers(A_RECORD, path))
    .flatMap((record) => record.all("records"));
  const endpoints = [
    ...SERVERS.flatMap((type) => zone.referrers(type, "private_dns_zone_id")),
    ...endpointsRegisteredIn(zone),
    ...viaRecords.flatMap((value) => value.referent(...Object.keys(SUBNET_OF)) ?? []),
  ];
  // A cluster that is given the zone links it itself.
  if (
    !endpoints[0] ||
    mayHaveChild(zone, /virtualnetworklinks/) ||
    zone.hasUse({ name: "body of azapi", by: isAzapiBody }) ||
    zone.isReferredTo(/^(?!.*_(record|network_link|flexible_server)$)/, /(^|\.)private_dns_zone_id$/)
  )
    return undefined;
  const subnetOf = (each: Resource): Setting => each.get(SUBNET_OF[each.type] ?? "delegated_subnet_id");
  const networks = endpoints.map((each) => createdHere(networkOfSubnet(subnetOf(each))));
  return {
    severity: networks.some(Boolean) ? "warning" : "notice",
    consequence:
      endpoints[0].type !== PRIVATE_ENDPOINT
        ? `Clients will not find ${endpoints[0].label} by name.`
        : `Clients will bypass ${endpoints[0].label} and go to the public address of its service.`,
    cause: `Its zone, ${nameOfZone(zone).label}, is linked to no virtual network.`,
    help: zone.outerCall
      ? "Give the module a network to link the zone to."
      : `Add ${zone.isTranslated ? "a `virtualNetworkLinks` resource" : "an `azurerm_private_dns_zone_virtual_network_link`"} for the zone.`,
    settings: [zone.get("name")],
    byLink: true,
    fixes: [addLink(zone, networks)],
  };
}

/** Only where all that use the zone are in one network, and before azurerm 5, which takes other arguments. */
function addLink(zone: Resource, networks: readonly (Resource | undefined)[]): Remedy | undefined {
  const { block, outerCall, isTranslated, provider } = zone;
  const [network] = networks;
  const [own, linked] = [zone, network].map((each) => each && referenceTo(each, zone));
  if (!block || outerCall || isTranslated || block.attributes.has("provider") || provider.is(">= 5")) return undefined;
  if (!own || !linked || !networks.every((each) => network?.is(each))) return undefined;
  const text = `resource "${LINK}" "${block.labels[1]}" {
  name                  = ${linked}.name
  resource_group_name   = ${own}.resource_group_name
  private_dns_zone_name = ${own}.name
  virtual_network_id    = ${linked}.id
}`;
  return remedy(`Link the zone to \`${linked}\`.`, { kind: "append-after", at: braceOf(block), text });
}

function linkOf(link: Resource): ZoneLink {
  const argument = zoneArgument(link, "private_dns_zone_name");
  return {
    zone: argument.referent(ZONE) ?? zoneNamedBy(argument).name,
    get network() {
      return networkNamedBy(link.get("virtual_network_id"));
    },
  };
}

const source = docs("azurerm", "private_dns_zone");

export const privateDns: ResourceFacts[] = [
  {
    types: [ZONE],
    noun: "zone",
    source,
    namedBy: "name",
    zone: (zone) => ({ name: zone.get("name"), visibility: "private", unseen: () => unlinked(zone) }),
    conflicts: zoneConflicts,
    pitfalls: [
      { kind: "names hidden", find: misspelt },
      { kind: "names hidden", find: hidesNames },
      { kind: "names hidden", find: (zone) => (isEmptyShadow(zone) ? shadowing(nameOfZone(zone)) : undefined) },
    ],
  },
  {
    types: [`data.${ZONE}`],
    noun: "zone",
    source,
    finds: (lookup) => lookup.get("name").referent(ZONE),
    zone: (zone) => ({ name: zone.get("name"), visibility: "private" }),
    pitfalls: [{ kind: "names hidden", find: (lookup) => (lookup.found ? undefined : misspelt(lookup)) }],
  },
  {
    types: [LINK],
    noun: "link",
    source,
    links: linkOf,
    conflicts: linkConflicts,
  },
  {
    types: [A_RECORD, "azurerm_private_dns_cname_record"],
    noun: "record",
    source,
    record: privateRecord,
    conflicts: recordConflicts,
    pitfalls: [{ kind: "names hidden", find: (record) => shadowing(zoneNamedBy(zoneArgument(record, "zone_name"))) }],
    manages: managedName,
    watched: ["records", "record"],
  },
  {
    types: ["azurerm_dns_a_record"],
    noun: "record",
    source: docs("azurerm", "dns_a_record"),
    watched: ["records"],
    conflicts: publicRecordConflicts,
    record: (record) => ({
      name: record.get("name"),
      values: record.get("records"),
      isAddressRecord: true,
      zone: undefined,
      zoneName: dnsName(record.get("zone_name")),
      visibility: "public",
    }),
  },
  {
    types: ["azurerm_dns_cname_record"],
    noun: "record",
    source: docs("azurerm", "dns_cname_record"),
    conflicts: publicRecordConflicts,
  },
];
