import { testRule } from "../../support/review.ts";
import { spread, testTwins } from "../../support/twins.ts";
import { DOUBTED, input, REFUSED, resource, SUBNET, subnet } from "./checks/support.ts";

const cluster = (body) =>
  resource("kubernetes_cluster", `private_cluster_enabled = true; dns_prefix = "main"; ${body}`);
const NODES = `default_node_pool { vnet_subnet_id = ${SUBNET} }`;
const outbound = (type) => `network_profile { outbound_type = "${type}" }`;
const ROUTED = outbound("userDefinedRouting");
const attached = (kind, body = "") => resource(`subnet_${kind}_association`, `subnet_id = ${SUBNET}; ${body}`);
const WAITS = "depends_on = [azurerm_subnet_route_table_association.main]";

testTwins({
  "own routes with no route table": [
    subnet() + cluster(`${NODES}; ${outbound("@")}`),
    "userDefinedRouting",
    "loadBalancer",
    DOUBTED,
  ],
  "a public cluster with a private zone": [
    resource("private_dns_zone") +
      resource(
        "kubernetes_cluster",
        "private_cluster_enabled = @; private_dns_zone_id = azurerm_private_dns_zone.main.id",
      ),
    "false",
    "true",
    DOUBTED,
  ],
  "own routes with no subnet": [
    input("subnet", "null") + cluster(`${ROUTED}; default_node_pool { vnet_subnet_id = @ }`),
    "null",
    "var.subnet",
    REFUSED,
  ],
  "a cluster before a route table that waits for a firewall": [
    subnet() +
      resource("firewall") +
      attached("route_table", "depends_on = [azurerm_firewall.main]") +
      cluster(`${NODES}; ${ROUTED}; @`),
    "",
    WAITS,
    DOUBTED,
  ],
  "a DNS server in another network": [
    subnet("", 'address_space = ["10.1.0.0/16"]; dns_servers = ["@"]') + cluster(NODES),
    "10.0.0.4",
    "10.1.0.4",
    DOUBTED,
  ],
  "a basic load balancer": [cluster('network_profile { load_balancer_sku = "@" }'), "basic", "standard", REFUSED],
});

const routed = (body = "") => spread(subnet() + attached("route_table") + cluster(`${NODES}; ${ROUTED}; ${body}`));
const unrouted = (more) => spread(subnet() + cluster(`${NODES}; ${ROUTED}`) + more);

testRule("private-mode-conflict", {
  reports: {
    "a new cluster before its route table": { base: spread(subnet()), hcl: routed(), severity: "warning" },
    "a cluster that stops waiting for its route table": { base: routed(WAITS), hcl: routed(), severity: "warning" },
  },
  accepts: {
    "a new cluster that waits": { base: spread(subnet()), hcl: routed(WAITS) },
    "a cluster that may have won the race": routed(),
    "a route table that a policy may attach": unrouted(resource("subscription_policy_assignment")),
    "a route table that an input attaches": unrouted(input("on", "0") + attached("route_table", "count = var.on")),
    "a route table that another root may attach": {
      hcl: { "aks/main.tf": unrouted(""), "routes/main.tf": 'data "azurerm_subnet" "aks" {}' },
    },
    "a DNS server whose network gets a link to the cluster's zone": spread(
      subnet("", 'address_space = ["10.1.0.0/16"]; dns_servers = ["10.0.0.4"]') +
        cluster(NODES) +
        resource(
          "private_dns_zone_virtual_network_link",
          "private_dns_zone_name = trimprefix(azurerm_kubernetes_cluster.main.private_fqdn, 1)",
        ),
    ),
  },
});
