// The types that one argument makes public.
import type { ResourceFacts } from "../../model/schema/facts.ts";
import { switched, type PublicSwitch } from "../public-switch.ts";
import { restApi, transferServer } from "./private-api.ts";

const accessible = (byDefault: boolean | undefined): PublicSwitch => ({
  path: "publicly_accessible",
  publicIf: true,
  byDefault,
});
const INTERNAL: PublicSwitch = { path: "internal", publicIf: false, byDefault: true };
const unless = (path: string, ...not: string[]): PublicSwitch => ({ path, publicIf: { not }, byDefault: true });

/** Many machines are meant to have a public address, and their subnet decides where nothing is written. */
const machine = (path: string): PublicSwitch => ({ path, publicIf: true, byDefault: undefined, opening: "notice" });

const withPath = (attribute: string): Partial<ResourceFacts> => ({
  addresses: { [attribute]: () => ({ reach: "dns", form: "host and path", instead: ["endpoint"] }) },
});
const IN_VPC: PublicSwitch = { path: "vpc_options", publicIf: "no block", byDefault: true };

const ROWS: readonly (readonly [type: string, noun: string, PublicSwitch, more?: Partial<ResourceFacts>])[] = [
  ["lb", "load balancer", INTERNAL],
  ["alb", "load balancer", INTERNAL],
  ["elb", "load balancer", INTERNAL],
  ["mq_broker", "broker", accessible(false)],
  ["lightsail_database", "database", accessible(false)],
  ["rds_shard_group", "database", accessible(undefined)],
  ["timestreaminfluxdb_db_cluster", "database", accessible(false)],
  ["timestreaminfluxdb_db_instance", "database", accessible(false)],
  ["dms_replication_instance", "instance", accessible(undefined)],
  ["m2_environment", "environment", accessible(undefined)],
  ["api_gateway_rest_api", "API", unless("endpoint_configuration.types", "PRIVATE"), restApi],
  ["appsync_graphql_api", "API", unless("visibility", "PRIVATE")],
  ["neptunegraph_graph", "database", { path: "public_connectivity", publicIf: true, byDefault: false }],
  ["transfer_server", "server", unless("endpoint_type", "VPC", "VPC_ENDPOINT"), transferServer],
  ["mwaa_environment", "environment", { ...unless("webserver_access_mode", "PRIVATE_ONLY"), byDefault: false }],
  ["sagemaker_domain", "domain", unless("app_network_access_type", "VpcOnly")],
  ["sagemaker_notebook_instance", "notebook", { ...unless("direct_internet_access", "Disabled"), opening: "notice" }],
  ["opensearch_domain", "domain", IN_VPC, withPath("dashboard_endpoint")],
  ["elasticsearch_domain", "domain", IN_VPC, withPath("kibana_endpoint")],
  [
    "apprunner_service",
    "service",
    {
      path: "network_configuration.ingress_configuration.is_publicly_accessible",
      publicIf: true,
      byDefault: undefined,
    },
  ],
  ["launch_template", "launch template", machine("network_interfaces.associate_public_ip_address")],
  ["launch_configuration", "launch configuration", machine("associate_public_ip_address")],
  ["ecs_task_set", "task set", { ...machine("network_configuration.assign_public_ip"), byDefault: false }],
  ["spot_instance_request", "instance", machine("associate_public_ip_address")],
];

export const awsServices: ResourceFacts[] = ROWS.map(([type, noun, row, more]) => ({
  ...switched(`aws_${type}`, noun, row),
  ...more,
}));
