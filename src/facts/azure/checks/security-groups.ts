// Whether the security groups on the way to a private endpoint or a server let its clients through.
import { clientOf, entranceOf, twinsOf } from "../../../model/paths/entrances.ts";
import { usesOf } from "../../../model/paths/hops/service.ts";
import { createdHere, isShared } from "../../../model/paths/named.ts";
import { inputDeciding } from "../../../model/resources/module-inputs.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Flaw, Hop } from "../../../model/schema/facts.ts";
import { distinct } from "../../../util/collections.ts";
import { named } from "../../../model/resources/labels.ts";
import { networkOfSubnet } from "../network.ts";
import { subresourceOf } from "../private-endpoint-addresses.ts";
import type { Check } from "./check.ts";
import { denialOf, groupOf, rulesOf, says, type Flow } from "./security-rules.ts";
import { ownSubnet } from "./subnets.ts";

/** By subresource. One open port is taken to be enough. */
const PORTS: readonly (readonly [RegExp, readonly number[]])[] = [
  [/^(blob|dfs|queue|table|web|vault|registry|account|searchservice|configurationstores)$/, [443]],
  [/^sites/, [443, 80]],
  [/^file$/, [445, 443, 2049]],
  [/^sqlserver$/, [1433]],
  [/^postgresqlserver$/, [5432, 6432]],
  [/^mysqlserver$/, [3306]],
  [/^rediscache$/, [6380, 6379]],
  [/^namespace$/, [5671, 443, 9093]],
];

const POLICIES = "private_endpoint_network_policies";

/** azurerm 3 had a switch in place of the mode. */
const policySettingsOf = (subnet: Resource): [mode: Setting, flag: Setting] => [
  subnet.get(POLICIES),
  subnet.get(`${POLICIES}_enabled`),
];

/** The setting by which a subnet applies its group to private endpoints. */
function policiesOn(subnet: Resource): Setting | undefined {
  const [mode, flag] = policySettingsOf(subnet);
  return /^(NetworkSecurityGroup)?Enabled$/.test(mode.text ?? "") ? mode : flag.text === "true" ? flag : undefined;
}

/** The rule that stops the flow, if there is one for each of the ports. */
function denialAmong(
  rules: readonly Setting[],
  ports: readonly number[],
  ends: Omit<Flow, "port"> = {},
): Setting | undefined {
  const denials = ports.map((port) => denialOf(rules, { ...ends, port }));
  return denials.includes(undefined) ? undefined : denials[0];
}

/** Where a private address is, and what listens there. */
interface Door {
  readonly id: Setting;
  readonly ports: readonly number[];
  /** Whether the group of its subnet counts, or the setting that makes it count. */
  readonly isFiltered: boolean | Setting;
}

function filterHop({ id, ports, isFiltered }: Door): Hop | undefined {
  // This code may give its group to a subnet that is made elsewhere.
  const subnet = isFiltered ? (ownSubnet(id) ?? id.referent("data.azurerm_subnet")) : undefined;
  const group = subnet && groupOf(subnet);
  const rules = group && rulesOf(group, "inbound");
  if (!rules) return undefined;
  const denial = denialAmong(rules, ports);
  if (!denial) return { state: "open", part: "group" };
  const policies = typeof isFiltered === "boolean" ? [] : [isFiltered];
  return {
    state: "blocked",
    part: "group",
    flaw: {
      severity: "warning",
      consequence: `Nothing can reach the ${id.resource.noun} ${id.resource.label}.`,
      cause: `Its subnet applies the security group ${group.label}${policies.length > 0 ? " to private endpoints" : ""}, and that denies port ${ports[0]} to everyone.`,
      help: `Allow port ${ports[0]} from its clients, in a rule with a lower \`priority\` number.`,
      settings: [id, denial.get("access"), ...policies],
    },
  };
}

const rangesOf = (subnet: Resource): Setting[] => subnet.all("address_prefixes");

/** `setting` is where the client is given the address. */
function callerHop({ id, ports, isFiltered }: Door, setting: Setting): Hop[] {
  const { resource: client } = setting;
  const { network, subnets = [] } = clientOf(client) ?? {};
  const [from, to] = [createdHere(subnets[0]), ownSubnet(id)];
  // From another network, an appliance on the way may change its address.
  if (!from || !to || from.isStandIn || network?.key !== networkOfSubnet(id)?.key) return [];
  const ends = { source: rangesOf(from), destination: rangesOf(to) };
  const stopAt = (
    subnet: Resource,
    direction: "inbound" | "outbound",
  ): { group: Resource; denial: Setting } | undefined => {
    const group = groupOf(subnet);
    const rules = group && rulesOf(group, direction);
    const denial = rules && denialAmong(rules, ports, ends);
    return denial && { group, denial };
  };
  const outward = stopAt(from, "outbound");
  const stop = outward ?? (isFiltered ? stopAt(to, "inbound") : undefined);
  if (!stop) return [];
  const { group, denial } = stop;
  const flaw: Flaw = {
    severity: "warning",
    consequence: `${client.label} cannot reach the ${id.resource.noun} ${id.resource.label}, which it is set up to call.`,
    cause: `The security group ${group.label} denies port ${ports[0]} from ${named(from)} to ${named(to)}.`,
    help: `Allow that in an ${outward ? "outbound" : "inbound"} rule with a lower \`priority\` number.`,
    settings: [denial.get("access"), setting, ...(outward || typeof isFiltered === "boolean" ? [] : [isFiltered])],
  };
  return [{ state: "blocked", part: `group ${client.blockAddress}`, flaw }];
}

/** `part` is the one that the door serves, of a service that has several. */
function callerHops(door: Door, service: Resource | undefined, part?: string): Hop[] {
  const { model } = door.id.resource;
  if (!service || !model.inventory.types.has("azurerm_subnet_network_security_group_association")) return [];
  // The hop of the door itself speaks for a group that admits nobody.
  if (filterHop(door)?.state === "blocked") return [];
  const uses = usesOf(service).filter((use) => use.setting.resource.facts.client && (use.part ?? part) === part);
  return distinct(uses, ({ setting }) => setting.resource.id).flatMap(({ setting }) => callerHop(door, setting));
}

const portsOf = (subresource: string | undefined): readonly number[] | undefined =>
  PORTS.find(([name]) => name.test(subresource?.toLowerCase() ?? ""))?.[1];

function doorOf(endpoint: Resource): Door | undefined {
  const id = endpoint.get("subnet_id");
  const subnet = ownSubnet(id);
  const ports = subnet && portsOf(subresourceOf(endpoint)?.text);
  return ports && { id, ports, isFiltered: policiesOn(subnet) ?? false };
}

export function endpointFilterHop(endpoint: Resource): Hop | undefined {
  const door = doorOf(endpoint);
  return door && filterHop(door);
}

export function endpointCallerHops(endpoint: Resource): Hop[] {
  const door = doorOf(endpoint);
  const { service, part } = (door && entranceOf(endpoint)) ?? {};
  const hops = door ? callerHops(door, service, part) : [];
  // A client may be meant to use another endpoint of the same service.
  return hops.length > 0 && twinsOf(endpoint).length === 0 ? hops : [];
}

/** The setting by which a subnet leaves private endpoints out of its group. Only azurerm 3 had them in by default. */
function policiesOff(subnet: Resource): Setting | undefined {
  const [mode, flag] = policySettingsOf(subnet);
  const enforced = subnet.get("enforce_private_link_endpoint_network_policies");
  if (mode.isWritten) return mode.is("Disabled", "RouteTableEnabled") ? mode : undefined;
  if (flag.isWritten) return flag.isFalse ? flag : undefined;
  if (enforced.isWritten) return enforced.isOn() ? enforced : undefined;
  return subnet.provider.is(">= 4") ? mode : undefined;
}

/** Where anything else is behind the group, its rules may be meant for that. */
export function bypassedGroup(subnet: Resource): Flaw | undefined {
  const isForEndpoints = (): boolean =>
    subnet.isReferredTo(/^azurerm_private_endpoint$/) &&
    !subnet.isReferredTo(/^(?!azurerm_(private_endpoint|subnet_\w+_association|network_security_\w+)$)/, /subnet/) &&
    !isShared(subnet);
  const group = subnet.block && isForEndpoints() ? groupOf(subnet) : undefined;
  const denial = (group && rulesOf(group, "inbound"))?.find((rule) => says(rule, "access", /^deny$/i));
  const setting = denial && policiesOff(subnet);
  if (!group || !setting || setting.isIgnored || subnet.referrers("azurerm_private_endpoint", "subnet_id").length === 0)
    return undefined;
  if (group.referrers("azurerm_subnet_network_security_group_association", "network_security_group_id").length > 1)
    return undefined;
  // The caller of a published module can do nothing about what that fixes itself.
  if (subnet.outerCall && !inputDeciding(setting)) return undefined;
  const isMode = setting.path.at(-1) === POLICIES;
  return {
    severity: "warning",
    consequence: `The rules of ${named(group)} do not keep anybody from the private endpoints in ${named(subnet)}.`,
    cause: `A group applies to endpoints only with their network policies on, and ${setting.name} has those off${setting.isWritten ? "" : " by default"}.`,
    help: `${isMode ? 'Set it to `"NetworkSecurityGroupEnabled"` or `"Enabled"`' : "Switch it"}, once the rules admit all the clients.`,
    settings: [setting, denial.get("access")],
  };
}

export const serverFilterChecks: readonly Check[] = ["postgresql", "mysql"].flatMap((engine): Check[] => {
  const [type, ports = []] = [`${engine}_flexible_server`, portsOf(`${engine}server`)];
  const doorTo = (server: Resource): Door => ({ id: server.get("delegated_subnet_id"), ports, isFiltered: true });
  return [
    [type, { kind: "filter", find: (server) => filterHop(doorTo(server)) }],
    [type, { kind: "filter", find: (server) => callerHops(doorTo(server), server) }],
  ];
});
