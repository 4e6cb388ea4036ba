// A flexible server that lives in a subnet, and has a private zone of its own.
import { LINKS } from "../../model/paths/dns.ts";
import { isSame, isShared } from "../../model/paths/named.ts";
import { tooEarly } from "../../model/paths/order.ts";
import { setTo } from "../../model/remedies/remedies.ts";
import { UNKNOWN_KEY } from "../../model/resources/model.ts";
import type { Resource } from "../../model/resources/resource.ts";
import type { Conflict, Naming, Reason, Rejection, ResourceFacts } from "../../model/schema/facts.ts";
import { docs } from "../shared.ts";
import { mayHaveDrifted, REPORTS } from "./checks/check.ts";
import { ownSubnet } from "./checks/subnets.ts";
import { delegationsOf, networkOfSubnet } from "./network.ts";
import { registeringZone } from "./suggested-zones.ts";
import { resolvedIn } from "./resolvers.ts";
import { isTarget, NAME_AND_PLACE } from "./service.ts";
import { ACCESS } from "./public-access.ts";

type Engine = "postgres" | "mysql";

const [SUBNET, ZONE] = ["delegated_subnet_id", "private_dns_zone_id"];
const DELEGATES = {
  postgres: "Microsoft.DBforPostgreSQL/flexibleServers",
  mysql: "Microsoft.DBforMySQL/flexibleServers",
};

const isInSubnet = (server: Resource): boolean => server.get(SUBNET).isWritten;

/** Before azurerm 3.105 the switch could not be written, and Azure turned it off by itself. */
function alsoPublic(server: Resource): Rejection | undefined {
  const flag = server.get(ACCESS);
  if (!isInSubnet(server) || mayHaveDrifted(flag) || !flag.isOn(server.provider.is(">= 3.105"))) return undefined;
  return {
    cause: `A server in a subnet cannot have public access, and ${flag.name} is true${flag.isWritten ? "" : " by default"}.`,
    help: `Set ${flag.name} to false.`,
    settings: [flag, server.get(SUBNET)],
    fixes: [setTo(flag, "false")],
    since: flag.isWritten ? undefined : "3.105",
  };
}

function withoutZone(server: Resource): Reason | undefined {
  const zone = server.get(ZONE);
  if (!isInSubnet(server) || zone.isWritten || zone.isIgnored || server.provider.is("< 3")) return undefined;
  return {
    cause: "A server in a subnet needs a private DNS zone, and it is given none.",
    help: `Set ${zone.name}.`,
    settings: [zone, server.get(SUBNET)],
  };
}

function notDelegated(server: Resource, engine: Engine): Reason | undefined {
  const subnet = ownSubnet(server.get(SUBNET));
  const names = delegationsOf(subnet);
  if (!subnet || !names || names.some((name) => name.is(DELEGATES[engine]))) return undefined;
  return {
    cause: `Its subnet must be delegated to \`${DELEGATES[engine]}\`, and ${subnet.label} is not.`,
    help: "Add that `delegation` to the subnet.",
    settings: [server.get(SUBNET), subnet.get("delegation")],
  };
}

function beforeLink(server: Resource): Reason | undefined {
  const zone = isInSubnet(server) ? server.get(ZONE).referent("azurerm_private_dns_zone") : undefined;
  const links = zone ? server.model.find(LINKS, zone.id) : [];
  return tooEarly(server.get(ZONE), links, "Its zone must be linked to its network first");
}

/** A link to a hub that resolves for the network does not do. */
function linkedElsewhere(server: Resource): Reason | undefined {
  const zone = isInSubnet(server) ? server.get(ZONE).referent("azurerm_private_dns_zone") : undefined;
  const network = zone && !isShared(zone) ? networkOfSubnet(server.get(SUBNET)) : undefined;
  if (!zone || !network || server.model.has(LINKS, UNKNOWN_KEY)) return undefined;
  const links = server.model.find(LINKS, zone.id);
  const isElsewhere = (link: Resource): boolean => {
    const linked = link.facts.links?.(link).network;
    return linked !== undefined && isSame(linked, network) === false;
  };
  // `private-dns-unlinked` speaks for a zone with no link, and for a network that asks Azure's own resolver.
  const hasOwnResolver = (): boolean => network.resource?.facts.network?.(network.resource).hasOwnResolver === true;
  if (links.length === 0 || !links.every(isElsewhere) || !hasOwnResolver()) return undefined;
  return {
    cause: `Its zone must be linked to its own network, and ${zone.label} is linked only to others.`,
    help: `Link the zone to ${network.resource?.label ?? "that network"} too.`,
    settings: [server.get(ZONE), server.get(SUBNET)],
  };
}

function zoneOfOwnName(server: Resource): Reason | undefined {
  const zone = isInSubnet(server) ? server.get(ZONE).referent("azurerm_private_dns_zone")?.get("name") : undefined;
  const name = server.get("name");
  if (!zone || !name.isWritten || zone.symbol !== `${name.symbol}.postgres.database.azure.com`) return undefined;
  return {
    cause: `${zone.resource.label} has the server's own host name, which its zone cannot have.`,
    help: "Give the zone another name, such as `<server>.private.postgres.database.azure.com`.",
    settings: [zone, name],
  };
}

/** Of the servers' names in each cloud of Azure. */
const ENDINGS = ["azure.com", "usgovcloudapi.net", "chinacloudapi.cn"];

function naming(server: Resource, engine: Engine): Naming | undefined {
  if (!isInSubnet(server) || !server.get(ZONE).isWritten) return undefined;
  const zone = registeringZone(server.get(ZONE));
  const accepts = (name: string): boolean => name.includes(`.${engine}.database.`);
  const rulesOut = (outline: string): boolean => {
    const end = outline.toLowerCase().split("*").at(-1) ?? "";
    return end !== "" && !accepts(end) && !ENDINGS.some((each) => `.${engine}.database.${each}`.endsWith(end));
  };
  return zone.name === undefined && !rulesOut(zone.zone?.get("name").outline ?? "")
    ? undefined
    : {
        zones: { expected: `\`<name>.${engine}.database.azure.com\``, accepts, rulesOut },
        registeredIn: [zone],
        network: networkOfSubnet(server.get(SUBNET)),
        resolvedIn,
      };
}

export function flexibleServer(engine: Engine): Partial<ResourceFacts> {
  const source = docs("azurerm", `${engine === "mysql" ? engine : "postgresql"}_flexible_server`);
  const own: Conflict[] =
    engine === "mysql"
      ? [
          { id: "before link", source, isUncertain: true, find: beforeLink },
          { id: "linked elsewhere", source: `${REPORTS}/28079`, isUncertain: true, find: linkedElsewhere },
        ]
      : [{ id: "also public", source, blamesModuleFor: ["constant"], find: alsoPublic }];
  return {
    isEndpoint: (server) => isTarget(server) || isInSubnet(server),
    naming: (server) => naming(server, engine),
    replacement: {
      matters: isInSubnet,
      identities: [],
      arguments: () => [...NAME_AND_PLACE, { path: SUBNET, normalise: (id) => id.toLowerCase() }],
    },
    conflicts: [
      ...own,
      { id: "no zone", source, blamesModuleFor: ["constant"], find: withoutZone },
      { id: "zone name", source: `${REPORTS}/24549`, find: zoneOfOwnName },
      { id: "not delegated", source, find: (server) => notDelegated(server, engine) },
    ],
  };
}
