// Composer, Dataproc and Dataflow, whose workers may have internal addresses only.
import type { Resource } from "../../model/resources/resource.ts";
import type { Hop, Reason, ResourceFacts } from "../../model/schema/facts.ts";
import { switched } from "../public-switch.ts";
import { docs } from "../shared.ts";
import { networkOf } from "./identity.ts";
import { named } from "../../model/resources/labels.ts";
import { ingressHop } from "./network/firewall.ts";
import { googleAccessHop, withoutGoogleAccess } from "./network/google-access.ts";
import { placedBy, placementConflicts, subnetIn } from "./network/placement.ts";
import { hasAutomaticSubnets, placeOf } from "./network/places.ts";
import { dockerRange, rangeInUse } from "./network/ranges.ts";
import { machine, privateIf } from "./services.ts";
import { PROVIDER_SOURCE } from "./types.ts";

const MACHINES = "cluster_config.gce_cluster_config";

function dataprocWithoutAccess(cluster: Resource): Reason | undefined {
  const [machines, flag] = [cluster.get(MACHINES), cluster.get(`${MACHINES}.internal_ip_only`)];
  const image = cluster.get("cluster_config.software_config.image_version");
  // From image 2.2 on, Dataproc turns it on by itself. The refusal is still reported for clusters that name no image.
  if (!flag.isOn() || (image.isWritten && !/^(1\.|2\.[01]\b)/.test(image.outline))) return undefined;
  const need = "With internal addresses only, it needs Private Google Access";
  const subnet = subnetIn(placedBy(machines, cluster.get("region")));
  const lack = subnet && withoutGoogleAccess(subnet);
  if (lack) return { ...lack, cause: `${need}, which ${named(subnet)} has off.`, settings: [flag, ...lack.settings] };
  const network = machines.get("subnetwork").isWritten ? undefined : networkOf(machines);
  // That of a deployed network may have been turned on by hand, as Terraform does not manage these subnets.
  if (!network || network.previous || !hasAutomaticSubnets(network)) return undefined;
  return {
    cause: `${need}, which the automatic subnets of ${network.label} have off.`,
    help: "Give it a subnet with `private_ip_google_access = true`.",
    settings: [flag, machines.get("network")],
  };
}

/** https://cloud.google.com/dataproc/docs/concepts/configuring-clusters/network */
function dataprocPeersHop(cluster: Resource): Hop | undefined {
  const machines = cluster.get(MACHINES);
  const { network, subnet } = placeOf(machines, cluster.get("region"));
  const properties = cluster.get("cluster_config.software_config.override_properties");
  if (!network || properties.child("dataproc:dataproc.allow.zero.workers").isOn()) return undefined;
  const [range, tags] = [subnet?.get("ip_cidr_range").text, () => machines.all("tags")];
  return ingressHop(
    cluster,
    network,
    { from: range ? [range] : "inside", sender: tags, to: tags },
    {
      part: "workers",
      who: "them",
      consequence: `The machines of ${cluster.label} cannot reach each other.`,
      help: "Allow all ports between them, by the range of their subnet or by a network tag.",
      settings: [machines],
    },
  );
}

const PRIVATE_BLOCK = "config.private_environment_config";

const BEFORE_COMPOSER_3 = [PRIVATE_BLOCK, "config.master_authorized_networks_config"];
const SINCE_COMPOSER_3 = ["config.enable_private_environment", "config.enable_private_builds_only"];

function ofOtherComposer(environment: Resource): Reason | undefined {
  const image = environment.get("config.software_config.image_version");
  const major = /^composer-([123])\b/.exec(image.outline)?.[1];
  if (!major) return undefined;
  const setting =
    major === "3"
      ? BEFORE_COMPOSER_3.map((path) => environment.get(path)).find(({ isEmpty }) => !isEmpty)
      : SINCE_COMPOSER_3.map((path) => environment.get(path)).find((flag) => flag.isOn());
  return (
    setting && {
      cause: `Its version of Composer does not take ${setting.name}.`,
      help: `Remove it. \`${major === "3" ? "enable_private_environment" : "private_environment_config"}\` makes this version private.`,
      settings: [setting, image],
    }
  );
}

/** The range that each of the first two versions has for what Google runs, and the other refuses. */
const TENANT_RANGES = ["web_server_ipv4_cidr_block", "cloud_composer_network_ipv4_cidr_block"] as const;

function rangeOfOtherComposer(environment: Resource): Reason | undefined {
  const image = environment.get("config.software_config.image_version");
  const major = /^composer-([12])\b/.exec(image.outline)?.[1];
  const [own, other] = major === "1" ? TENANT_RANGES : TENANT_RANGES.toReversed();
  const range = environment.get(`${PRIVATE_BLOCK}.${other}`);
  if (!major || !range.text) return undefined;
  return {
    cause: `Its version of Composer does not take ${range.name}.`,
    help: `Write \`${own}\`.`,
    settings: [range, image],
  };
}

function dataflowHop(job: Resource): Hop | undefined {
  const setting = job.get("ip_configuration");
  if (!setting.is("WORKER_IP_PRIVATE")) return undefined;
  return googleAccessHop(
    job,
    { ...placeOf(job.whole, job.get("region")), settings: [setting] },
    { need: () => setting, isAtBoot: true },
  );
}

export const dataProcessing: ResourceFacts[] = [
  {
    ...switched("google_dataproc_cluster", "cluster", machine(privateIf(`${MACHINES}.internal_ip_only`, undefined))),
    conflicts: [
      {
        id: "no Google access",
        source: docs("google", "dataproc_cluster"),
        isUncertain: true,
        find: dataprocWithoutAccess,
      },
    ],
    hops: [{ kind: "filter", find: dataprocPeersHop }],
  },
  {
    ...switched(
      "google_composer_environment",
      "environment",
      privateIf(`${PRIVATE_BLOCK}.enable_private_endpoint`, undefined),
    ),
    conflicts: [
      {
        id: "version",
        source: `${PROVIDER_SOURCE}/main/google/services/composer/resource_composer_environment.go`,
        find: ofOtherComposer,
      },
      {
        id: "range of version",
        source: docs("google", "composer_environment"),
        isUncertain: true,
        find: rangeOfOtherComposer,
      },
      { id: "range in use", source: docs("google", "composer_environment"), isUncertain: true, find: rangeInUse },
      dockerRange(`${PRIVATE_BLOCK}.master_ipv4_cidr_block`, `${PRIVATE_BLOCK}.cloud_sql_ipv4_cidr_block`),
      ...placementConflicts(docs("google", "composer_environment"), (environment) => [
        { ...placedBy(environment.get("config.node_config"), environment.get("region")), isSubnetOptional: true },
      ]),
    ],
  },
  {
    types: ["google_dataflow_job", "google_dataflow_flex_template_job"],
    noun: "job",
    source: docs("google", "dataflow_job"),
    hops: [{ kind: "route", find: dataflowHop }],
  },
];
