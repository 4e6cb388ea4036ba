import { testRule } from "../../../support/review.ts";
import { spread, testTwins } from "../../../support/twins.ts";
import { DOUBTED, endpoint, IN_VPC, PLACED, REFUSED, resource, VPC } from "../parts.ts";

const PROVIDERS = 'provider "aws" { profile = "dns" } provider "aws" { alias = "spoke"; profile = "spoke" }';
const SPOKE = "provider = aws.spoke";
const IGNORED = "lifecycle { ignore_changes = [vpc] }";
const PAIR = "zone_id = aws_route53_zone.main.id; vpc_id = aws_vpc.spoke.id";
const WAITS = "depends_on = [aws_route53_vpc_association_authorization.main]";
const zone = (body) => VPC + resource("route53_zone", `name = "shop.internal"; ${body}`);
const authorized = (more = IGNORED) =>
  PROVIDERS +
  zone(`vpc { ${IN_VPC} }; ${more}`) +
  resource("vpc", SPOKE, "spoke") +
  resource("route53_vpc_association_authorization", PAIR);
const association = (more) => resource("route53_zone_association", `${PAIR}; ${more}`);
const alias = (name, zoneId) =>
  zone(`vpc { ${IN_VPC} }`) +
  resource("route53_record", `zone_id = aws_route53_zone.main.id; alias { name = ${name}; zone_id = ${zoneId} }`);
const regional = (name) =>
  resource("route53_zone", `name = "${name}.eu-west-1.amazonaws.com"; vpc { vpc_id = "vpc-1" }`, name);
const ENTRY = "aws_vpc_endpoint.main.dns_entry[0]";

testTwins({
  "an association with the zone's own VPC": [
    zone(`vpc { ${IN_VPC} }; ${IGNORED}`) +
      resource("vpc", "", "spoke") +
      resource("route53_zone_association", "zone_id = aws_route53_zone.main.id; vpc_id = aws_vpc.@.id"),
    "main",
    "spoke",
    DOUBTED,
  ],
  "a zone for Kinesis without those of its streams": [
    `${regional("kinesis")}@`,
    "",
    regional("data-kinesis") + regional("control-kinesis"),
    "warning endpoint-incomplete",
  ],
  "an authorization beside the zone's own list": [authorized("@"), "", IGNORED, "warning competing-owners"],
  "an authorization for a VPC that the zone does not list": [
    authorized("@"),
    "",
    "vpc { vpc_id = aws_vpc.spoke.id }",
    "warning competing-owners",
  ],
  "an association for one of the VPCs that the zone lists": [
    authorized("vpc { vpc_id = aws_vpc.spoke.id }; @") + association(`${SPOKE}; ${WAITS}`),
    "",
    IGNORED,
    "notice competing-owners",
  ],
  "an association by the zone's owner": [authorized() + association(`${WAITS}; @`), "", SPOKE, DOUBTED],
  "an association before its authorization": [authorized() + association(`${SPOKE}; @`), "", WAITS, DOUBTED],
  "an alias of an endpoint with the record's own zone": [
    endpoint("s3", PLACED) + alias(`${ENTRY}.dns_name`, "@"),
    "aws_route53_zone.main.zone_id",
    `${ENTRY}.hosted_zone_id`,
    REFUSED,
  ],
  "a zone for a registry with no wildcard": [
    resource("route53_zone", 'name = "dkr.ecr.eu-west-1.amazonaws.com"; vpc { vpc_id = "vpc-1" }') +
      resource("route53_record", 'zone_id = aws_route53_zone.main.zone_id; name = "@"'),
    "",
    "*",
    "warning endpoint-incomplete",
  ],
  "an alias with a host name for its zone": [
    resource("lb", "internal = true") + alias("aws_lb.main.dns_name", "aws_lb.main.@"),
    "dns_name",
    "zone_id",
    REFUSED,
  ],
});

const PRIVATE = spread(zone(`vpc { ${IN_VPC} }`));

testRule("the last VPC of a private zone", {
  reports: { "is taken away": { base: PRIVATE, hcl: spread(zone("")), finds: "warning private-dns-unlinked" } },
  accepts: { "is left to others": { base: PRIVATE, hcl: spread(zone(IGNORED)) } },
});

const SHARED = spread(zone(`vpc { ${IN_VPC} }; ${IGNORED}`));

testRule("the associations of other code", {
  reports: { "are no longer ignored": { base: SHARED, hcl: PRIVATE, finds: "warning private-dns-unlinked" } },
  accepts: {
    "move into the zone": { base: SHARED, hcl: spread(zone(`vpc { ${IN_VPC} }; vpc { vpc_id = "vpc-2" }`)) },
    "were never ignored": { base: PRIVATE, hcl: `${PRIVATE}\n` },
  },
});
