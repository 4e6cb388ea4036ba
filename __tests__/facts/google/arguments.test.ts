import { testTwins } from "../../support/twins.ts";
import { BLOCKED, cluster, database, DOUBTED, network, of, provider, REFUSED, SUBNET, VPC, zone } from "./twins.ts";

const IDLE = "warning disabled-private-block";
const viewedBy = (url) =>
  of(
    "dns_managed_zone.main",
    `dns_name = "corp.example."; visibility = "private"; private_visibility_config { networks { network_url = ${url} } }`,
  );
const record = (name, type, value) =>
  of(
    "dns_record_set.main",
    `managed_zone = google_dns_managed_zone.main.name; name = ${name}; type = "${type}"; rrdatas = [${value}]`,
  );
const CORP = network() + zone('"corp.example."');
const APIS = network() + zone('"gcr.io."');
const backend = (body) => of("compute_region_backend_service.main", body);
const rule = (scheme, body) => of("compute_forwarding_rule.main", `load_balancing_scheme = "${scheme}"; ${body}`);
const TO_BACKEND = "backend_service = google_compute_region_backend_service.main.id";
const connector = (body) => of("vpc_access_connector.main", `ip_cidr_range = "10.8.0.0/28"; ${body}`);
const annotated = (onService, onTemplate) =>
  of(
    "cloud_run_service.app",
    `metadata { annotations = { ${onService} } }; template { metadata { annotations = { ${onTemplate} } } }`,
  );
const CONNECTOR = '"run.googleapis.com/vpc-access-connector" = "apps"';

testTwins({
  "a zone with the name of a network from an input": [
    `provider "google" {} variable "network" { default = @ } ${viewedBy("var.network")}`,
    '"main"',
    '"projects/shop/global/networks/main"',
    DOUBTED,
  ],
  "a zone with the name of a network": [viewedBy("@"), '"main"', '"projects/shop/global/networks/main"', REFUSED],
  "an automatic connection with the name of a network": [
    of(
      "sql_database_instance.main",
      "settings { ip_configuration { psc_config { psc_enabled = true; psc_auto_connections { consumer_network = @ } } } }",
    ),
    '"main"',
    '"projects/shop/global/networks/main"',
    REFUSED,
  ],
  "a reference in quotes": [
    `locals { name = "main" } ${viewedBy('"projects/shop/global/networks/@"')}`,
    "local.name",
    "${local.name}",
    REFUSED,
  ],
  "direct egress with the URL of a subnet": [
    network() +
      of(
        "cloud_run_v2_service.app",
        "template { vpc_access { network_interfaces { subnetwork = google_compute_subnetwork.apps.@ } } }",
      ),
    "self_link",
    "id",
    REFUSED,
  ],
  "a route exchange with the path of a network": [
    network() + of("compute_network_peering_routes_config.main", "network = google_compute_network.main.@"),
    "id",
    "name",
    DOUBTED,
  ],
  "a job with the name of a subnet": [
    network() + of("dataflow_job.main", "subnetwork = google_compute_subnetwork.apps.@"),
    "name",
    "self_link",
    DOUBTED,
  ],
  "a peered domain with no last dot": [
    of("service_networking_peered_dns_domain.main", 'name = "corp"; network = "main"; dns_suffix = @'),
    '"corp.example"',
    '"corp.example."',
    REFUSED,
  ],

  "an alias with no last dot": [
    CORP + record('"a.corp.example."', "CNAME", "@"),
    '"b.corp.example"',
    '"b.corp.example."',
    REFUSED,
  ],
  "an alias whose default may be a placeholder": [
    `variable "target" { default = @ } ${CORP}${record('"a.corp.example."', "CNAME", "var.target")}`,
    '"changeme"',
    '"b.corp.example."',
    DOUBTED,
  ],
  "an address record with a range": [
    CORP + record('"a.corp.example."', "A", "@"),
    '"10.0.0.4/30"',
    '"10.0.0.4"',
    REFUSED,
  ],
  "a record outside its zone": [
    CORP + record("@", "A", '"10.0.0.4"'),
    '"a.shop.example."',
    '"a.corp.example."',
    DOUBTED,
  ],
  "a record for the APIs beside their addresses": [
    APIS + record('"gcr.io."', "A", "@"),
    '"199.36.153.12"',
    '"199.36.153.11"',
    BLOCKED,
  ],
  "a record for the APIs with the range of a peering": [
    APIS +
      of("compute_global_address.apis", "purpose = @") +
      record('"gcr.io."', "A", "google_compute_global_address.apis.address"),
    '"VPC_PEERING"',
    '"PRIVATE_SERVICE_CONNECT"',
    BLOCKED,
  ],

  "a passthrough backend service for HTTP": [
    backend('protocol = "HTTP"; @'),
    "",
    'load_balancing_scheme = "INTERNAL_MANAGED"',
    REFUSED,
  ],
  "a passthrough backend with the default mode": [
    provider("@") + backend('backend { group = "web" }'),
    '"6.1.0"',
    '"5.40.0"',
    REFUSED,
  ],
  "a rule for UDP with a backend service for TCP": [
    backend("@") + rule("INTERNAL", `ip_protocol = "UDP"; ${TO_BACKEND}`),
    "",
    'protocol = "UDP"',
    REFUSED,
  ],
  "proxies in front of a passthrough backend service": [
    backend("@") + rule("INTERNAL_MANAGED", TO_BACKEND),
    "",
    'load_balancing_scheme = "INTERNAL_MANAGED"',
    DOUBTED,
  ],
  "a passthrough rule with a range of ports": [rule("INTERNAL", "@"), 'port_range = "80"', "ports = [80]", DOUBTED],
  "a rule for proxies with a list of ports": [
    rule("INTERNAL_MANAGED", "@"),
    "ports = [80]",
    'port_range = "80"',
    DOUBTED,
  ],
  "an attachment for another attachment": [
    of("compute_service_attachment.main", 'target_service = "projects/shop/regions/us-east1/@/web"'),
    "serviceAttachments",
    "forwardingRules",
    DOUBTED,
  ],

  "a connector with an underscore in its name": [
    connector("max_instances = 3; name = @"),
    '"to_vpc"',
    '"to-vpc"',
    REFUSED,
  ],
  "a connector whose throughput does not fit its instances": [
    provider('"5.40.0"') + connector("max_instances = 7; @"),
    "",
    "max_throughput = 700",
    "warning endpoint-drift",
  ],
  "a connector of the published module with a long name": [
    'module "vpc" { source = "terraform-google-modules/network/google//modules/vpc-serverless-connector-beta"; vpc_connectors = [{ name = @ }] }',
    '"from-functions-to-the-main-network"',
    '"functions"',
    REFUSED,
  ],
  "a connector with no size": [provider("@") + connector(""), '"6.1.0"', '"5.40.0"', DOUBTED],
  "a range outside the project of its network": [
    network('project = "host"') + of("compute_global_address.main", `project = @; network = ${VPC}`),
    '"shop"',
    '"host"',
    DOUBTED,
  ],
  "a range in the project of another input": [
    `variable "host" {} variable "project" {} ${network("project = var.host")}${of("compute_global_address.main", `project = @; network = ${VPC}`)}`,
    "var.project",
    "var.host",
    DOUBTED,
  ],
  "a database that does not wait for the one peering of a network made elsewhere": [
    `variable "name" {} variable "link" {} ${of("service_networking_connection.peer", "network = var.name")}${database("private_network = var.link", "@")}`,
    "",
    "depends_on = [google_service_networking_connection.peer]",
    DOUBTED,
  ],
  "a private cluster that uses routes by default": [
    provider('"4.80.0"') +
      of(
        "container_cluster.main",
        'private_cluster_config { enable_private_nodes = true; master_ipv4_cidr_block = "172.16.0.0/28" }; @',
      ),
    "",
    "ip_allocation_policy {}",
    DOUBTED,
  ],
  "a private cluster with a range that its subnet lacks": [
    network("", 'secondary_ip_range { range_name = "pods" }') +
      cluster(`subnetwork = ${SUBNET}; ip_allocation_policy { cluster_secondary_range_name = @ }`),
    '"pod"',
    '"pods"',
    DOUBTED,
  ],

  "a private endpoint that admits Google's public addresses": [
    of(
      "container_cluster.main",
      "private_cluster_config { enable_private_endpoint = true }; master_authorized_networks_config { gcp_public_cidrs_access_enabled = @ }",
    ),
    "true",
    "false",
    REFUSED,
  ],
  "a control plane in Docker's range": [
    of("composer_environment.main", "config { private_environment_config { master_ipv4_cidr_block = @ } }"),
    '"172.17.0.0/28"',
    '"172.16.0.0/28"',
    DOUBTED,
  ],
  "a Composer environment with the range of a subnet": [
    network() +
      of(
        "composer_environment.main",
        `config { node_config { network = ${VPC} }; private_environment_config { master_ipv4_cidr_block = @ } }`,
      ),
    '"10.0.0.0/28"',
    '"10.1.0.0/28"',
    DOUBTED,
  ],
  "a file share with the range of a subnet": [
    network() +
      of("filestore_instance.main", "networks { network = google_compute_network.main.name; reserved_ip_range = @ }"),
    '"10.0.0.0/29"',
    '"10.1.0.0/29"',
    REFUSED,
  ],

  "a connector among the annotations of the service": [
    annotated("@", ""),
    CONNECTOR,
    '"run.googleapis.com/ingress" = "all"',
    DOUBTED,
  ],
  "a connector with no annotation for egress": [
    annotated("", `${CONNECTOR}; @`),
    "",
    '"run.googleapis.com/vpc-access-egress" = "all-traffic"',
    "notice endpoint-drift",
  ],
  "an empty network beside Private Service Connect": [
    of("alloydb_cluster.main", "psc_config { psc_enabled = true }; @"),
    "network_config { network = null }",
    "",
    IDLE,
  ],
});

const ADDRESS = (more = "") =>
  network() + of("compute_address.main", `address_type = "INTERNAL"; subnetwork = "main"; ${more}`);
const using = (name, attribute, more = "") =>
  of(
    `compute_forwarding_rule.${name}`,
    `ip_address = google_compute_address.main.${attribute}; subnetwork = ${SUBNET}; ${more}`,
  );
const INTERNAL = 'load_balancing_scheme = "INTERNAL"';
const proxies = (more) =>
  of("compute_subnetwork.proxies", `purpose = "REGIONAL_MANAGED_PROXY"; role = "ACTIVE"; ${more}`);

testTwins({
  "two rules with an address that is not for sharing": [
    ADDRESS("@") + using("a", "id", INTERNAL) + using("b", "id", INTERNAL),
    "",
    'purpose = "SHARED_LOADBALANCER_VIP"',
    DOUBTED,
  ],
  "a rule with an address of another region": [
    ADDRESS("region = @") + using("a", "id", `${INTERNAL}; region = "europe-west1"`),
    '"us-east1"',
    '"europe-west1"',
    DOUBTED,
  ],
  "an endpoint with the number of its address": [
    ADDRESS() + using("a", "@", 'load_balancing_scheme = ""; target = "a/serviceAttachments/b"'),
    "address",
    "id",
    DOUBTED,
  ],
  "a proxy-only subnet with Private Google Access": [proxies("private_ip_google_access = @"), "true", "false", DOUBTED],
  "a proxy-only subnet with flow logs": [proxies("@"), "log_config { flow_sampling = 1 }", "", DOUBTED],
});

testTwins({
  "the tenant range of Composer 1 in Composer 2": [
    of(
      "composer_environment.main",
      'config { software_config { image_version = "composer-2.9.7-airflow-2.9.3" }; private_environment_config { @ = "10.9.0.0/24" } }',
    ),
    "web_server_ipv4_cidr_block",
    "cloud_composer_network_ipv4_cidr_block",
    DOUBTED,
  ],
  "a private connection to BigQuery": [
    of("datastream_connection_profile.main", '@_profile {}; private_connectivity { private_connection = "link" }'),
    "bigquery",
    "mysql",
    DOUBTED,
  ],
  "a route exchange in another project than its network": [
    network('project = "host"') +
      of("compute_network_peering_routes_config.main", 'project = "@"; network = google_compute_network.main.name'),
    "service",
    "host",
    DOUBTED,
  ],
  "an internal address as a template's public one": [
    of("compute_address.main", 'address_type = "@"') +
      of(
        "compute_instance_template.main",
        "network_interface { access_config { nat_ip = google_compute_address.main.address } }",
      ),
    "INTERNAL",
    "EXTERNAL",
    DOUBTED,
  ],
  "a file share that names its network by path": [
    network() + of("filestore_instance.main", "networks { network = google_compute_network.main.@ }"),
    "id",
    "name",
    "warning endpoint-drift",
    "network = google_compute_network.main.name",
  ],
});

testTwins({
  "a router named after the path of its network": [
    network() + of("compute_router.main", 'name = "${google_compute_network.main.@}-router"'),
    "id",
    "name",
    DOUBTED,
  ],
  "a path inside a path": [
    network() +
      of(
        "container_cluster.main",
        `subnetwork = ${SUBNET}; network = "projects/shop/global/networks/\${google_compute_network.main.@}"`,
      ),
    "id",
    "name",
    DOUBTED,
  ],
});
