// An API Management gateway that is closed, or lives in a subnet.
import type { Resource } from "../../../model/resources/resource.ts";
import type { Setting } from "../../../model/resources/setting.ts";
import type { Conflict, EmptyList, Hop } from "../../../model/schema/facts.ts";
import { isLeftEmpty, LEARN, matches, providerCode, refused, REPORTS, type Check } from "./check.ts";
import { groupOf, mayAllow, rulesOf } from "./security-rules.ts";
import { ownSubnet, withoutAttachment } from "./subnets.ts";
import { ACCESS } from "../public-access.ts";

const [MODE, NETWORK] = ["virtual_network_type", "virtual_network_configuration"];

const isInNetwork = (gateway: Resource): boolean => gateway.get(MODE).is("Internal", "External");
const isTier = (gateway: Resource, tiers: RegExp): boolean => matches(gateway.get("sku_name"), tiers);
const subnetIdOf = (gateway: Resource): Setting => gateway.get(`${NETWORK}.subnet_id`);

/** A v2 tier only sends its calls through the subnet, and so still takes private endpoints. */
export const isInjected = (gateway: Resource): boolean =>
  isTier(gateway, /^(Developer|Premium)_/) && isInNetwork(gateway);

/** https://learn.microsoft.com/azure/api-management/api-management-howto-ip-addresses */
export function withoutPrivateAddress(gateway: Resource): EmptyList | undefined {
  const mode = gateway.get(MODE);
  if (gateway.isTranslated || mode.isIgnored || isInNetwork(gateway)) return undefined;
  return {
    isOptional: false,
    reach: "private",
    severity: "error",
    hurts: ["record"],
    cause: "Only one in an internal network has private addresses of its own, and this one is in no network.",
    help: `Read the address of its private endpoint, or set ${mode.name} to \`Internal\`.`,
    settings: [mode],
  };
}

/** Azure's default rules keep the internet out, and that is where the control plane calls from. */
function managementHop(gateway: Resource): Hop | undefined {
  const subnet = isInjected(gateway) ? ownSubnet(subnetIdOf(gateway)) : undefined;
  const group = subnet && groupOf(subnet);
  const rules = group && rulesOf(group, "inbound");
  if (!rules) return undefined;
  const rule = rules.find((each) => mayAllow(each, 3443));
  if (rule) return { state: "open", part: "management", by: [rule.resource] };
  return {
    state: "blocked",
    part: "management",
    flaw: {
      severity: "warning",
      consequence: `Azure cannot manage the gateway ${gateway.label}, so changes to its APIs will fail.`,
      cause: `No rule of the security group ${group.label} lets port 3443 in to its subnet.`,
      help: "Allow that port from the service tag `ApiManagement`.",
      settings: [subnetIdOf(gateway), group.whole],
    },
  };
}

const CONFLICTS: readonly Conflict[] = [
  refused({
    id: "closed at birth",
    source: `${REPORTS}/21506`,
    // One that looks new may be deployed, and moved here with `terraform state mv`.
    isUncertain: true,
    cause: "Public access can only be turned off once it exists and has a private endpoint.",
    help: "Create it with public access on, and turn that off in a later apply.",
    when: (gateway) => gateway.isNew && gateway.get(ACCESS).isFalse && !isInjected(gateway) && [gateway.get(ACCESS)],
  }),
  refused({
    id: "closed in subnet",
    source: "https://github.com/Azure/azure-rest-api-specs/issues/24947",
    cause: "Turning public access off takes a private endpoint, which one that lives in a subnet cannot have.",
    help: `Leave \`${ACCESS}\` on. The mode \`Internal\` already keeps the gateway private.`,
    when: (gateway) => gateway.get(ACCESS).isFalse && isInjected(gateway) && [gateway.get(ACCESS), gateway.get(MODE)],
  }),
  refused({
    id: "tier",
    source: `${LEARN}/api-management/api-management-features`,
    cause: "Its tier cannot live in a subnet.",
    help: "Use Developer or Premium, or reach it through a private endpoint.",
    when: (gateway) =>
      isTier(gateway, /^(Consumption|Basic|Standard)_/) &&
      isInNetwork(gateway) && [gateway.get("sku_name"), gateway.get(MODE)],
  }),
  refused({
    id: "no subnet",
    source: providerCode("apimanagement/api_management"),
    cause: `Its \`${MODE}\` needs a subnet, and it is given none.`,
    help: `Add a \`${NETWORK}\`.`,
    when: (gateway) => isLeftEmpty(gateway.get(NETWORK)) && isInNetwork(gateway) && [gateway.get(MODE)],
  }),
  refused({
    id: "no mode",
    source: providerCode("apimanagement/api_management"),
    cause: `It is given a subnet, and its \`${MODE}\` is \`None\`.`,
    help: "Set that to `Internal` or `External`.",
    // The provider drops the subnet when it creates the service, and refuses it in the next apply.
    isUncertain: true,
    when(gateway) {
      const mode = gateway.get(MODE);
      return (!mode.isWritten || mode.text === "None") && !gateway.get(NETWORK).isEmpty && [mode, gateway.get(NETWORK)];
    },
  }),
  {
    id: "no security group",
    source: `${LEARN}/api-management/integrate-vnet-outbound`,
    // Older instances needed none, and a policy may attach one.
    isUncertain: true,
    find: (gateway) =>
      isInNetwork(gateway)
        ? withoutAttachment(subnetIdOf(gateway), "network_security_group", "In a network")
        : undefined,
  },
];

export const gatewayChecks: readonly Check[] = [
  ...CONFLICTS.map((conflict): Check => ["api_management", conflict]),
  ["api_management", { kind: "filter", find: managementHop }],
];
