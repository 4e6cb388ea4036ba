// The connections to a VPC that Cloud Run and Cloud Functions refuse.
import { prefixLengthOf } from "../../../model/paths/ranges.ts";
import type { Resource } from "../../../model/resources/resource.ts";
import type { Conflict, Reason } from "../../../model/schema/facts.ts";
import { differ } from "../identity.ts";
import { named } from "../../../model/resources/labels.ts";
import { placedBy, placementConflicts, subnetIn, type Placement } from "../network/placement.ts";
import { mayMeanNamesake, regionIn, regionOf } from "../network/places.ts";
import { CONNECTOR, isMissing } from "../types.ts";
import { allTrafficBy, type Link, type LinkOf } from "./links.ts";

function egressToNothing(link: Link): Reason | undefined {
  const { connector, direct, egress, ways } = link;
  // A function is often given the default setting with no connector, which is let pass.
  const setting = direct && ways[0] === connector ? allTrafficBy(link) : egress.find(({ text }) => text);
  if (!setting || [connector, direct ?? [], ways.slice(1)].flat().some((way) => !isMissing(way))) return undefined;
  return {
    cause: `It has ${setting.name}, and neither a connector nor a network to send that traffic to.`,
    help: "Connect it to a VPC, or leave the setting out.",
    settings: [setting, connector],
  };
}

function bothWays({ connector, direct }: Link): Reason | undefined {
  if (!direct || direct.isEmpty || !connector.isWritten) return undefined;
  return {
    cause: `It reaches its VPC through ${connector.name} or through ${direct.name}, and both are set.`,
    help: "Keep one of them.",
    settings: [connector, direct],
  };
}

function connectorElsewhere({ connector, location }: Link): Reason | undefined {
  const found = connector.reads.length > 0 ? connector.referent(CONNECTOR) : undefined;
  const region = found ? regionOf(found) : /\/locations\/([a-z]+-[a-z]+\d+)\/connectors\//.exec(connector.outline)?.[1];
  if (!differ(regionIn(location), region)) return undefined;
  if (found && mayMeanNamesake(connector, found, regionIn(location))) return undefined;
  return {
    cause: `It can only use a connector of its own region, and ${found?.label ?? "this one"} is in another.`,
    help: "Give both the same region.",
    settings: [connector, location],
  };
}

const placementsOf = ({ direct, location }: Link): Placement[] =>
  direct && !direct.isEmpty ? [{ ...placedBy(direct, location), isSubnetOptional: true }] : [];

function smallSubnet(link: Link): Reason | undefined {
  // The provider's own example of a worker pool has a /28.
  if (link.location.resource.type === "google_cloud_run_v2_worker_pool") return undefined;
  const [placement] = placementsOf(link);
  const range = (placement && subnetIn(placement))?.get("ip_cidr_range");
  if (!placement || !range || (prefixLengthOf(range) ?? 0) <= 27) return undefined;
  return {
    cause: `Direct egress takes addresses in blocks, and ${named(range.resource)} is too small for them.`,
    help: "Give it a /26 or a larger subnet.",
    settings: [placement.subnet, range],
  };
}

const ONE_WAY = "https://github.com/googleapis/google-cloud-node/issues/4731";

export function linkConflicts(source: string, linkOf: LinkOf): Conflict[] {
  const using = (find: (link: Link) => Reason | undefined) => (resource: Resource) => find(linkOf(resource));
  return [
    { id: "egress to nothing", source: ONE_WAY, isUncertain: true, find: using(egressToNothing) },
    { id: "both ways", source: ONE_WAY, isUncertain: true, find: using(bothWays) },
    {
      id: "connector of another region",
      source: "https://github.com/serverless/serverless-google-cloudfunctions/issues/277",
      find: using(connectorElsewhere),
    },
    {
      id: "small subnet",
      source: "https://github.com/GoogleCloudPlatform/enterprise-knowledge-solution/pull/172",
      isUncertain: true,
      find: using(smallSubnet),
    },
    ...placementConflicts(source, (resource) => placementsOf(linkOf(resource))),
  ];
}
