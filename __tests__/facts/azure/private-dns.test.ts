import { testRule } from "../../support/review.ts";
import {
  ADDRESS,
  avmEndpoint,
  BLOB,
  data,
  ENDPOINT,
  endpoint,
  group,
  groupIf,
  hcl,
  ignoring,
  link,
  linkedZone,
  network,
  output,
  record,
  resource,
  service,
  variable,
  withStorage,
  zone,
  ZONE_ID,
  zoneId,
} from "./support.ts";

const [MISSING, PERHAPS_MISSING] = ["warning", "notice"].map((severity) => `${severity} private-dns-missing`);
const [UNLINKED, OWNERS] = ["warning private-dns-unlinked", "warning competing-owners"];

const bare = (...more) => withStorage(linkedZone(), endpoint(), ...more);
const remote = (value) => `module "dns" { source = "acme/dns/azurerm"; version = "1.0.0"; given = ${value} }`;
const PEERING = resource("virtual_network_peering", "hub", "virtual_network_name = azurerm_virtual_network.main.name");
const besideOther = (body) =>
  withStorage(PEERING, endpoint(), variable("id"), endpoint(body, { label: "other", target: "var.id" }));
const pinned = `ip_configuration { name = "blob"; private_ip_address = "10.0.0.9" }`;
const nic = data("network_interface", "main", `name = ${ENDPOINT}.network_interface[0].name`);

testRule("an endpoint with no zone group", {
  reports: {
    "an empty right zone": { hcl: bare(), finds: MISSING },
    "no zone here": { hcl: withStorage(endpoint(), PEERING), finds: PERHAPS_MISSING },
    "a closed service in a network on its own": { hcl: withStorage(endpoint()), finds: MISSING, says: "no DNS server" },
    "a lookup of a private zone": {
      hcl: withStorage(endpoint(), PEERING, data("private_dns_zone", "hub", `name = "${BLOB}"`)),
      finds: MISSING,
      says: "looks up",
    },
    "a lookup of another service's zone": {
      hcl: withStorage(endpoint(), PEERING, data("private_dns_zone", "hub", `name = "a.postgres.database.azure.com"`)),
      finds: PERHAPS_MISSING,
    },
    "an endpoint of another network that has one": {
      hcl: withStorage(
        PEERING,
        endpoint(),
        variable("id"),
        endpoint(group(zoneId(BLOB)), { label: "other", target: "var.id", subnet: `"s"` }),
      ),
      finds: PERHAPS_MISSING,
    },
    "another endpoint that has one": { hcl: besideOther(group(zoneId(BLOB))), finds: MISSING, says: "This code gives" },
    "a spare endpoint of a service whose name is registered": {
      hcl: withStorage(endpoint(), endpoint(group(zoneId(BLOB)), { label: "other" })),
      finds: PERHAPS_MISSING,
    },
    "another endpoint that ignores it": {
      hcl: besideOther(ignoring("[private_dns_zone_group]")),
      finds: MISSING,
      says: "each apply deletes",
    },
    "only another service's zone here": {
      hcl: withStorage(linkedZone("privatelink.azurecr.io"), endpoint(), PEERING),
      finds: PERHAPS_MISSING,
    },
    "a right zone with another record": { hcl: bare(record(`["10.0.0.5"]`, `"logs"`)), finds: PERHAPS_MISSING },
    "a right zone that a remote module gets": { hcl: bare(remote(ZONE_ID)), finds: PERHAPS_MISSING },
    "an output of its id": { hcl: bare(output("id", `${ENDPOINT}.id`)), finds: MISSING },
    "an output of the service's host name": {
      hcl: bare(output("private_host", "azurerm_storage_account.main.primary_blob_host")),
      finds: MISSING,
    },
    "the published module with no zones": { hcl: withStorage(linkedZone(), avmEndpoint()), finds: MISSING },
  },
  accepts: {
    "a zone group": withStorage(linkedZone(), endpoint(group())),
    "a record of its address": bare(record(`[${ADDRESS}]`)),
    "a record of its pinned address": withStorage(linkedZone(), endpoint(pinned), record(`["10.0.0.9"]`, `"other"`)),
    "a record of its interface's addresses": bare(
      nic,
      record("data.azurerm_network_interface.main.private_ip_addresses"),
    ),
    "an output of its address": bare(output("ip", ADDRESS)),
    "an output of the whole endpoint": bare(output("endpoint", ENDPOINT)),
    "an ignored zone group": withStorage(linkedZone(), endpoint(ignoring("[private_dns_zone_group]"))),
    "a zone group that is optional": withStorage(linkedZone(), variable("dns", "false"), endpoint(groupIf("var.dns"))),
    "a zone group by azapi": bare(`resource "azapi_resource" "group" { parent_id = ${ENDPOINT}.id }`),
    "an endpoint handed to a remote module": bare(remote(`${ENDPOINT}.id`)),
    "a target with no zone": withStorage(variable("id"), endpoint("", { target: "var.id", subresource: "" })),
    "the published module with optional zones": withStorage(
      linkedZone(),
      variable("ids", "[]"),
      avmEndpoint("private_dns_zone_resource_ids = var.ids"),
    ),
  },
});

const used = (...more) => withStorage(zone(), endpoint(group()), ...more);
const inSubnet = (subnet, ...more) => hcl(service(), zone(), endpoint(group(), { subnet }), ...more);
const linking = (names) =>
  withStorage(
    `locals { zones = { blob = "${BLOB}"; file = "privatelink.file.core.windows.net" } }`,
    resource("private_dns_zone", "all", "for_each = local.zones; name = each.value"),
    link(`for_each = toset(${names}); private_dns_zone_name = azurerm_private_dns_zone.all[each.key].name`),
    endpoint(`for_each = local.zones; ${group("azurerm_private_dns_zone.all[each.key].id")}`, {
      name: "each.key",
      subresource: "${each.key}",
    }),
  );
const hub = data("private_dns_zone", "hub", `name = "privatelink.azurecr.io"`);

testRule("a zone that is created here", {
  reports: {
    "no link": { hcl: used(), finds: UNLINKED },
    "a link of another zone, by a data source's id": {
      hcl: used(hub, link("private_dns_zone_id = data.azurerm_private_dns_zone.hub.id")),
      finds: UNLINKED,
    },
    "a link with no instance": {
      hcl: used(link("count = 0; private_dns_zone_name = azurerm_private_dns_zone.main.name")),
      finds: UNLINKED,
    },
    "links for some keys": { hcl: linking(`["blob"]`), finds: UNLINKED },
    "a zone that a record of the endpoint uses": {
      hcl: withStorage(zone(), endpoint(), record(`[${ADDRESS}]`)),
      finds: UNLINKED,
    },
    "a network from elsewhere": {
      hcl: inSubnet("var.subnet", variable("subnet")),
      finds: "notice private-dns-unlinked",
    },
    "a subnet that is a block of its network": {
      hcl: inSubnet(
        "one(azurerm_virtual_network.main.subnet).id",
        resource("virtual_network", "main", `subnet { name = "private" }`),
      ),
      finds: UNLINKED,
    },
    "a zone whose endpoint alone is exported": { hcl: used(output("ip", ADDRESS)), finds: UNLINKED },
    "a zone handed to the published endpoint module": {
      hcl: withStorage(zone(), avmEndpoint(`private_dns_zone_resource_ids = [${ZONE_ID}]`)),
      finds: UNLINKED,
    },
  },
  accepts: {
    "a link": used(link()),
    "a link by literal name": used(link(`private_dns_zone_name = "${BLOB}"`)),
    "a link by a name that two zones have": used(zone(BLOB, "twin"), link(`private_dns_zone_name = "${BLOB}"`)),
    "a link by id": used(link(`private_dns_zone_id = ${ZONE_ID}`)),
    "a link by literal id": used(link(`private_dns_zone_id = ${zoneId(BLOB)}`)),
    "links to networks that are not known": used(
      variable("networks"),
      link("for_each = var.networks; private_dns_zone_name = azurerm_private_dns_zone.main.name"),
    ),
    "a link whose zone is not known": used(variable("zone"), link("private_dns_zone_name = var.zone")),
    "links for all keys": linking("keys(local.zones)"),
    "a zone that no endpoint uses": withStorage(zone()),
    "a zone that a cluster links itself": used(
      resource("kubernetes_cluster", "main", `private_cluster_enabled = true; private_dns_zone_id = ${ZONE_ID}`),
    ),
    "a zone that is exported": used(output("zone", ZONE_ID)),
    "a zone handed to a remote module": used(remote("azurerm_private_dns_zone.main.name")),
    "a zone handed to azapi": used(`resource "azapi_resource" "link" { parent_id = ${ZONE_ID} }`),
  },
});

const assignment = (body) => resource("subscription_policy_assignment", "dns", body);
const NAMED = `display_name = "Configure a private DNS Zone ID for blob groupID"`;
const underPolicy = (body, policy = assignment(NAMED)) => withStorage(PEERING, endpoint(body), policy);
const custom = (rule) =>
  `${resource("policy_definition", "dns", `policy_rule = ${rule}`)}\n${assignment("policy_definition_id = azurerm_policy_definition.dns.id")}`;
const GROUPS = "Microsoft.Network/privateEndpoints/privateDnsZoneGroups";
const effect = (name) => `jsonencode({ then = { effect = "${name}"; details = { type = "${GROUPS}" } } })`;
const builtIn = data("policy_definition", "dns", `display_name = "configure Storage to use private DNS zones"`);
const initiative = [
  builtIn,
  resource(
    "policy_set_definition",
    "dns",
    "policy_definition_reference { policy_definition_id = data.azurerm_policy_definition.dns.id }",
  ),
  assignment("policy_definition_id = azurerm_policy_set_definition.dns.id"),
].join("\n");

testRule("a policy that adds zone groups", {
  reports: {
    "an assignment that says so": { hcl: underPolicy(""), finds: OWNERS },
    "a definition that says so": {
      hcl: underPolicy("", `${builtIn}\n${assignment("policy_definition_id = data.azurerm_policy_definition.dns.id")}`),
      finds: OWNERS,
    },
    "an initiative with such a definition": { hcl: underPolicy("", initiative), finds: OWNERS },
    "a rule that deploys them": { hcl: underPolicy("", custom(effect("DeployIfNotExists"))), finds: OWNERS },
    "a rule in a file": {
      hcl: {
        "main.tf": underPolicy("", custom('file("${path.module}/rule.json")')),
        "rule.json": { then: { effect: "deployIfNotExists", details: { type: GROUPS } } },
      },
      finds: OWNERS,
    },
    "a rule that only audits them": {
      hcl: underPolicy("", custom(effect("AuditIfNotExists"))),
      finds: PERHAPS_MISSING,
    },
    "an assignment that is not enforced": {
      hcl: underPolicy("", assignment(`${NAMED}; enforce = false`)),
      finds: PERHAPS_MISSING,
    },
    "a policy about something else": {
      hcl: underPolicy("", assignment(`display_name = "Configure storage to disable public access"`)),
      finds: PERHAPS_MISSING,
    },
    "one ignored key": {
      hcl: underPolicy(ignoring("[private_dns_zone_group[0].private_dns_zone_ids]")),
      finds: OWNERS,
    },
    "the published module, which ignores nothing": {
      hcl: withStorage(avmEndpoint(), assignment(NAMED)),
      finds: OWNERS,
    },
  },
  accepts: {
    "an ignored zone group": underPolicy(ignoring("[tags, private_dns_zone_group]")),
    "an endpoint that ignores all": underPolicy(ignoring("all")),
    "a zone group of its own": underPolicy(group(zoneId(BLOB))),
    "a Private Link service": hcl(
      network,
      variable("id"),
      endpoint("", { target: "var.id", subresource: "" }),
      builtIn,
      assignment("policy_definition_id = data.azurerm_policy_definition.dns.id"),
    ),
  },
});

const pair = (ids, options = {}, ...more) =>
  withStorage(linkedZone(), endpoint(group()), endpoint(group(ids), { label: "second", ...options }), ...more);
const perRegion = (resourceGroup) => ({
  "main.tf": withStorage(
    `module "pe" { for_each = toset(["east", "west"]); source = "./pe"; id = azurerm_storage_account.main.id; group = ${resourceGroup}; name = each.key }`,
  ),
  "pe/main.tf": hcl(
    variable("id"),
    variable("group"),
    variable("name"),
    data("private_dns_zone", "hub", `name = "${BLOB}"; resource_group_name = var.group`),
    endpoint(group("data.azurerm_private_dns_zone.hub.id"), { name: "var.name", target: "var.id", subnet: `"s"` }),
  ),
});
const BY_POLICY = ignoring("[private_dns_zone_group]");
const twins = (ending) =>
  withStorage(endpoint(BY_POLICY), endpoint(BY_POLICY, { label: "second", subresource: `blob${ending}` }));
const beside = (name) => withStorage(linkedZone(), endpoint(group()), record(`[${ADDRESS}]`, name));

testRule("two owners of one record", {
  reports: {
    "two endpoints in one zone": { hcl: pair(ZONE_ID), finds: OWNERS },
    "two instances of a module that look up one zone": { hcl: perRegion(`"hub"`), finds: OWNERS },
    "two endpoints that leave their names to a policy": { hcl: twins(""), finds: OWNERS, says: "only one" },
    "a record with the target's name": { hcl: beside("azurerm_storage_account.main.name"), finds: OWNERS },
    "a record with that name written out": { hcl: beside(`"files"`), finds: OWNERS },
  },
  accepts: {
    "two such endpoints for two subresources": twins("_secondary"),
    "two endpoints in two zones": pair(zoneId(BLOB)),
    "two subresources": pair(ZONE_ID, { subresource: "blob_secondary" }),
    "two targets": pair(ZONE_ID, { target: "var.id" }, variable("id")),
    "endpoints for targets that a remote module gives": withStorage(
      linkedZone(),
      remote("1"),
      endpoint(`for_each = toset(["a", "b"]); ${group()}`, { name: "each.key", target: "module.dns.ids[each.key]" }),
    ),
    "two endpoints that exclude each other": withStorage(
      linkedZone(),
      variable("a"),
      endpoint(`count = var.a ? 1 : 0; ${group()}`),
      endpoint(`count = var.a ? 0 : 1; ${group()}`, { label: "second" }),
    ),
    "two instances of a module that look up a zone each": perRegion("each.key"),
    "a record with another name": beside(`"files-alias"`),
  },
});
