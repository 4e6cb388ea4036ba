// The firewall rules that Azure refuses.
import { reachOfRange } from "../../../model/addresses/range-reach.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Reason } from "../../../model/schema/facts.ts";
import { docs } from "../../shared.ts";
import { LEARN, REPORTS, type Check } from "./check.ts";
import { lackOfServiceEndpoint, ownSubnet } from "./subnets.ts";
import { ACCESS } from "../public-access.ts";

const VAULT = `${LEARN}/key-vault/general/network-security`;
const STORAGE = `${LEARN}/storage/common/storage-network-security`;
const WAIVERS = ["ignore_missing_vnet_service_endpoint", "ignore_missing_virtual_network_service_endpoint"];

/** `rules` are the blocks that have the subnets under `ids`. It is empty where the resource itself does. */
type SubnetRule = readonly [types: string, rules: string, ids: string, service: string, source?: string];

const SUBNET_RULES: readonly SubnetRule[] = [
  ["key_vault", "network_acls", "virtual_network_subnet_ids[*]", "KeyVault", VAULT],
  ["storage_account", "network_rules", "virtual_network_subnet_ids[*]", "Storage", STORAGE],
  ["storage_account_network_rules", "", "virtual_network_subnet_ids[*]", "Storage", STORAGE],
  ["mssql_virtual_network_rule", "", "subnet_id", "Sql"],
  ["cosmosdb_account", "virtual_network_rule", "id", "AzureCosmosDB"],
  ["cognitive_account", "network_acls.virtual_network_rules", "subnet_id", "CognitiveServices"],
  ["servicebus_namespace", "network_rule_set.network_rules", "subnet_id", "ServiceBus"],
  ["eventhub_namespace", "network_rulesets.virtual_network_rule", "subnet_id", "EventHub"],
];

function withoutServiceEndpoint(holder: Resource, [, path, ids, service]: SubnetRule): Reason | undefined {
  const wanted = `Microsoft.${service}`;
  const rules = (path ? holder.all(path) : [holder.whole]).filter(
    (rule) => !WAIVERS.some((name) => rule.get(name).isOn()),
  );
  for (const id of rules.flatMap((rule) => rule.valuesAt(ids))) {
    const subnet = ownSubnet(id);
    const list = subnet && lackOfServiceEndpoint(subnet, wanted);
    if (!list) continue;
    return {
      cause: `Its firewall lists ${list.resource.label}, which has no service endpoint for \`${wanted}\`.`,
      help: "Add that to the subnet's service endpoints. Traffic through a private endpoint needs no such rule.",
      settings: [id, list],
    };
  }
  return undefined;
}

/** The firewalls that take only public ranges. `terraform validate` reports one that is spelt out for an account. */
const RANGE_RULES: readonly (readonly [type: string, path: string, source: string, isValidated?: boolean])[] = [
  ["key_vault", "network_acls.ip_rules", VAULT],
  ["storage_account", "network_rules.ip_rules", STORAGE, true],
  ["storage_account_network_rules", "ip_rules", STORAGE, true],
  ["cognitive_account", "network_acls.ip_rules", `${LEARN}/ai-services/cognitive-services-virtual-networks`],
];

function privateRange(holder: Resource, path: string, isValidated = false): Reason | undefined {
  const range = holder
    .all(path)
    .find(
      (each) => reachOfRange(each) === "private" && (!isValidated || each.comesFromVariable || each.reads.length > 0),
    );
  return (
    range && {
      cause: `Its firewall takes only public ranges, and ${range.shown ?? "one"} is private.`,
      help: "Remove it. Private clients come through a private endpoint or a listed subnet.",
      settings: [range],
    }
  );
}

/** The rules that a closed server refuses, each as its type and the argument that names the server. */
const SERVER_RULES: readonly (readonly [server: string, source: string, ...rules: string[]])[] = [
  [
    "mssql_server",
    `${LEARN}/azure-sql/database/connectivity-settings`,
    "mssql_firewall_rule.server_id",
    "mssql_virtual_network_rule.server_id",
    "sql_firewall_rule.server_name",
    "sql_virtual_network_rule.server_name",
  ],
  [
    "postgresql_server",
    `${REPORTS}/8534`,
    "postgresql_virtual_network_rule.server_name",
    "postgresql_firewall_rule.server_name",
  ],
  ["synapse_workspace", `${REPORTS}/14712`, "synapse_firewall_rule.synapse_workspace_id"],
];

function ruleOnClosedServer(server: Resource, rules: readonly string[]): Reason | undefined {
  const flag = server.get(ACCESS);
  const ids = (flag.isFalse ? rules : []).flatMap((each) => {
    const [type = "", argument = ""] = each.split(".");
    return server.referrers(`azurerm_${type}`, argument).map((rule) => rule.get(argument));
  });
  // A rule that was made while the server was open stays, and does nothing.
  const id = ids.find(({ resource }) => !resource.previous);
  return (
    id && {
      cause: `${id.resource.label} cannot be made while the server's public access is off.`,
      help: "Remove the rule. Traffic through a private endpoint needs none.",
      settings: [id, flag],
    }
  );
}

export const firewallChecks: readonly Check[] = [
  ...RANGE_RULES.map(([type, path, source, isValidated]): Check => [
    type,
    { id: "private range", source, find: (holder) => privateRange(holder, path, isValidated) },
  ]),
  ...SUBNET_RULES.map((row): Check => {
    const [type, , , , source = docs("azurerm", type)] = row;
    return [type, { id: "no service endpoint", source, find: (holder) => withoutServiceEndpoint(holder, row) }];
  }),
  ...SERVER_RULES.map(([type, source, ...rules]): Check => [
    type,
    // The others are known to refuse them only from reports.
    { id: "rule", source, isUncertain: type !== "mssql_server", find: (server) => ruleOnClosedServer(server, rules) },
  ]),
];
