// The types that one argument makes public.
import type { ResourceFacts } from "../../model/schema/facts.ts";
import { openingsBy, publicIf, publicNodesBy, switched, type PublicSwitch } from "../public-switch.ts";
import { containerApp, containerGroup } from "./containers.ts";
import { ACCESS } from "./public-access.ts";

/** A private link scope stands in front of these. */
const MONITORED: PublicSwitch = { ...publicIf("internet_ingestion_enabled", true), or: "internet_query_enabled" };

const EXPORT_POLICY = {
  openings: openingsBy({
    path: "network_access_policy",
    publicIf: { not: ["DenyAll", "AllowPrivate"] },
    byDefault: true,
    isOverruled: true,
  }),
};
/** Many machines are meant to have a public address. */
export const PUBLIC_COMPUTE: PublicSwitch = { ...publicIf("node_public_ip_enabled", true), opening: "notice" };

const visibilityOf = (profile: string): PublicSwitch => ({
  path: `${profile}.visibility`,
  publicIf: { not: ["Private"] },
  byDefault: undefined,
});

/** Their switch alone says whether they are public. */
const SWITCHED: readonly (readonly [type: string, noun: string, PublicSwitch, more?: Partial<ResourceFacts>])[] = [
  ["log_analytics_workspace", "workspace", MONITORED],
  ["application_insights", "component", MONITORED],
  ["managed_disk", "disk", publicIf(ACCESS, true), EXPORT_POLICY],
  ["snapshot", "snapshot", publicIf(ACCESS, true), EXPORT_POLICY],
  ["arc_private_link_scope", "scope", publicIf(ACCESS, false)],
  ["spring_cloud_api_portal", "portal", publicIf(ACCESS, false)],
  ["spring_cloud_dev_tool_portal", "portal", publicIf(ACCESS, false)],
  ["spring_cloud_gateway", "gateway", publicIf(ACCESS, false)],
  ["spring_cloud_app", "app", publicIf("public_endpoint_enabled", false)],
  ["mssql_managed_instance", "database", publicIf("public_data_endpoint_enabled", false)],
  ["container_app", "app", { ...publicIf("ingress.external_enabled", false), opening: "notice" }, containerApp],
  [
    "container_group",
    "container group",
    { path: "ip_address_type", publicIf: { not: ["Private", "None"] }, byDefault: true },
    containerGroup,
  ],
  [
    "app_service_environment_v3",
    "environment",
    { path: "internal_load_balancing_mode", publicIf: { not: ["Web, Publishing"] }, byDefault: true },
  ],
  [
    "lb",
    "load balancer",
    { path: "frontend_ip_configuration.public_ip_address_id", publicIf: "block", byDefault: false },
  ],
  [
    "cosmosdb_postgresql_cluster",
    "database",
    publicIf("coordinator_public_ip_access_enabled", true),
    { openings: openingsBy(publicNodesBy("node_public_ip_access_enabled")) },
  ],
  [
    "redhat_openshift_cluster",
    "cluster",
    visibilityOf("api_server_profile"),
    { openings: openingsBy(visibilityOf("ingress_profile")) },
  ],
  ["machine_learning_compute_cluster", "cluster", PUBLIC_COMPUTE],
];

export const switchedServices: ResourceFacts[] = SWITCHED.map(([type, noun, row, more]) => ({
  ...switched(`azurerm_${type}`, noun, row),
  ...more,
}));
