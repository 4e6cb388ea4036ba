import type { Resource } from "../../model/resources/resource.ts";
import type { Exposure, ResourceFacts } from "../../model/schema/facts.ts";
import { always, docs, keptWhenOn } from "../shared.ts";

const SWITCH = "publicly_accessible";

function exposure(database: Resource, byDefault = false): Exposure {
  const flag = database.get(SWITCH);
  if (!flag.isOn(byDefault)) return { level: "closed", cause: `\`${SWITCH}\` is false.`, settings: [flag] };
  return {
    level: "allow-listed",
    opening: "warning",
    cause: `\`${SWITCH}\` is now true, so only its security groups guard it.`,
    settings: [flag],
  };
}

// Its one name resolves to the private address inside the VPC, so no address of it is ever the wrong one.
const database = (type: string): ResourceFacts => ({
  types: [`aws_${type}`],
  noun: "database",
  source: docs("aws", type),
  isEndpoint: always,
  isDialledAt: (attribute) => attribute === "address" || attribute === "endpoint",
  watched: [SWITCH],
  exposure: (resource) => exposure(resource),
});

const withPort = (host: string): ResourceFacts["addresses"] => ({
  endpoint: (store) => ({
    reach: "dns",
    form: "host and port",
    instead: [host],
    takesComma: () => store.get("engine").text?.startsWith("sqlserver") === true,
  }),
});

export const rds: ResourceFacts[] = [
  { ...database("db_instance"), addresses: withPort("address") },
  database("redshiftserverless_workgroup"),
  database("neptune_cluster_instance"),
  {
    ...database("rds_cluster_instance"),
    kept: [keptWhenOn(SWITCH, "it stays public", ({ provider }) => provider.is(">= 5"))],
  },
  {
    ...database("redshift_cluster"),
    addresses: withPort("dns_name"),
    exposure: (cluster) => exposure(cluster, cluster.provider.is("< 6")),
  },
];
