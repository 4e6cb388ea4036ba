// The settings of one service that exclude or need each other.
import { docs } from "../../shared.ts";
import { isLeftEmpty, LEARN, matches, providerCode, refused, REPORTS, type Check } from "./check.ts";
import { ACCESS } from "../public-access.ts";

export const settingChecks: readonly Check[] = [
  [
    "redis_cache",
    refused({
      id: "address without subnet",
      source: docs("azurerm", "redis_cache"),
      cause: "`private_static_ip_address` is for a cache in a subnet, and it has no `subnet_id`.",
      help: "Give it both, or fix the address in the `ip_configuration` of a private endpoint.",
      // The provider sends it all the same, and no report shows what Azure answers.
      isUncertain: true,
      when(cache) {
        const [address, subnet] = [cache.get("private_static_ip_address"), cache.get("subnet_id")];
        return address.isWritten && isLeftEmpty(subnet) && [address, subnet];
      },
    }),
  ],
  [
    "cosmosdb_account",
    refused({
      id: "filter off",
      source: "https://github.com/Azure/azure-powershell/issues/15504",
      cause: "It lists a subnet, which it can only do while `is_virtual_network_filter_enabled` is true.",
      help: "Turn that on, or remove the `virtual_network_rule`.",
      // The report is of an update. A new account may just drop the rule.
      isUncertain: true,
      blamesModuleFor: ["constant"],
      when(account) {
        const [flag, rules] = [account.get("is_virtual_network_filter_enabled"), account.get("virtual_network_rule")];
        return !rules.isEmpty && !flag.isOn() && [flag, rules];
      },
      cure: "true",
    }),
  ],
  [
    "postgresql_flexible_server",
    refused({
      id: "zone without subnet",
      source: `${REPORTS}/24586`,
      isUncertain: true,
      cause: "`private_dns_zone_id` is for a server in a subnet, and it has no `delegated_subnet_id`.",
      help: "Give it both, or give the zone to its private endpoint.",
      when(server) {
        const [zone, subnet] = [server.get("private_dns_zone_id"), server.get("delegated_subnet_id")];
        const isAbsent = (): boolean => !subnet.isWritten && !subnet.isIgnored && !subnet.comesFromDefault;
        return zone.isWritten && !zone.isIgnored && isAbsent() && [zone, subnet];
      },
    }),
  ],
  [
    "eventhub_namespace",
    refused({
      id: "two switches",
      source: providerCode("eventhub/eventhub_namespace"),
      cause: `Its \`network_rulesets\` has a \`${ACCESS}\` too, true by default, and the two differ.`,
      help: "Give both the same value.",
      when(hub) {
        const [own, rules] = [hub.get(ACCESS), hub.get("network_rulesets")];
        return (
          hub.provider.is(">= 3.23") &&
          !rules.isEmpty &&
          own.isFalse !== rules.get(ACCESS).isFalse && [rules.get(ACCESS), own]
        );
      },
    }),
  ],
  [
    "servicebus_namespace",
    refused({
      id: "empty firewall",
      source: providerCode("servicebus/servicebus_namespace"),
      cause: "Its `network_rule_set` cannot deny by default while it lists no range and no subnet.",
      help: `Set \`${ACCESS} = false\` to shut everyone out, and leave the default action at \`Allow\`.`,
      when(bus) {
        const action = bus.get("network_rule_set.default_action");
        const isEmpty = (list: string): boolean => isLeftEmpty(bus.get(`network_rule_set.${list}`));
        return action.text === "Deny" && isEmpty("ip_rules") && isEmpty("network_rules") && [action];
      },
    }),
  ],
  [
    "databricks_workspace",
    refused({
      id: "all rules",
      source: providerCode("databricks/databricks_workspace"),
      cause: "`AllRules` sends its clusters to the public address of the workspace, which is off.",
      help: 'Set `network_security_group_rules_required = "NoAzureDatabricksRules"`.',
      cure: '"NoAzureDatabricksRules"',
      when(workspace) {
        const [rules, flag] = [workspace.get("network_security_group_rules_required"), workspace.get(ACCESS)];
        return rules.text === "AllRules" && flag.isFalse && [rules, flag];
      },
    }),
  ],
  [
    "synapse_workspace",
    refused({
      id: "no managed network",
      source: `${LEARN}/synapse-analytics/security/connectivity-settings`,
      isUncertain: true,
      cause: "Only a workspace with a managed network can turn public access off.",
      help: "Set `managed_virtual_network_enabled = true`.",
      when(workspace) {
        const [managed, flag] = [workspace.get("managed_virtual_network_enabled"), workspace.get(ACCESS)];
        return flag.isFalse && !managed.isOn() && !managed.comesFromDefault && [managed, flag];
      },
    }),
  ],
  [
    "container_app_environment",
    refused({
      id: "also public",
      source: providerCode("containerapps/container_app_environment"),
      cause: "An environment with an internal load balancer cannot have public access.",
      help: 'Set `public_network_access = "Disabled"`.',
      cure: '"Disabled"',
      when(environment) {
        const flag = environment.get("public_network_access");
        const internal = environment.get("internal_load_balancer_enabled");
        return flag.text === "Enabled" && internal.isOn() && [flag, internal];
      },
    }),
  ],
  [
    "container_group",
    refused({
      id: "also public",
      source: `${LEARN}/container-instances/container-instances-virtual-network-concepts`,
      cause: "A group in a subnet cannot have a public address, which is the default.",
      help: 'Set `ip_address_type = "Private"`.',
      cure: '"Private"',
      when(group) {
        const [kind, subnets] = [group.get("ip_address_type"), group.get("subnet_ids")];
        return !subnets.isEmpty && (!kind.isWritten || kind.is("Public")) && [kind, subnets];
      },
    }),
  ],
  [
    "cdn_frontdoor_origin",
    refused({
      id: "tier",
      source: providerCode("cdn/cdn_frontdoor_origin"),
      cause: "Only a Premium Front Door reaches an origin by `private_link`.",
      help: 'Set `sku_name = "Premium_AzureFrontDoor"` on the profile.',
      when(origin) {
        const link = origin.get("private_link");
        const group = origin.get("cdn_frontdoor_origin_group_id").referent("azurerm_cdn_frontdoor_origin_group");
        const tier = group?.get("cdn_frontdoor_profile_id").referent("azurerm_cdn_frontdoor_profile")?.get("sku_name");
        return tier && matches(tier, /^Standard_/) && !link.isEmpty && [link, tier];
      },
    }),
  ],
  [
    "cdn_frontdoor_origin",
    refused({
      id: "name check",
      source: providerCode("cdn/cdn_frontdoor_origin"),
      cause: "An origin with a `private_link` must check the name on its certificate.",
      help: "Set `certificate_name_check_enabled = true`.",
      cure: "true",
      when(origin) {
        const [check, link] = [origin.get("certificate_name_check_enabled"), origin.get("private_link")];
        return !link.isEmpty && check.isFalse && [check, link];
      },
    }),
  ],
];
