import { testRule } from "../../support/review.ts";
import { spread } from "../../support/twins.ts";
import {
  ALL_OUT,
  APPS,
  association,
  endpoint,
  group,
  ids,
  NAMED,
  resource,
  ROUTED,
  ruleFor,
  STOPPED,
  table,
  VPC,
} from "../../facts/aws/parts.ts";

const job = (name) =>
  resource(
    "codebuild_project",
    `source { type = "S3" }; vpc_config { vpc_id = aws_vpc.main.id; subnets = ${APPS}; security_group_ids = ${ids("app")} }`,
    name,
  );
const withJobs = (network) => (names) => spread(VPC + group(ALL_OUT, "app") + network + names.map(job).join(" "));
const NETWORKS = {
  "a security group": withJobs(
    group("", "other") +
      group(ruleFor("ingress", 443, "other")) +
      endpoint("s3", `${NAMED}; security_group_ids = ${ids("main")}`),
  ),
  "a route table": withJobs(table("apps", "") + association("apps") + endpoint("s3", ROUTED)),
};

for (const [hop, code] of Object.entries(NETWORKS))
  testRule("endpoint-unreachable", {
    reports: {
      [`${hop} that stopped one client stops a second`]: {
        base: code(["build"]),
        hcl: code(["build", "release"]),
        finds: STOPPED,
        says: "`aws_codebuild_project.release` cannot reach",
        at: '"release"',
      },
    },
    accepts: {
      [`${hop} stops a client that is renamed`]: { base: code(["build"]), hcl: code(["compile"]), existing: STOPPED },
      [`${hop} stops one client fewer`]: {
        base: code(["build", "release"]),
        hcl: code(["release"]),
        existing: STOPPED,
      },
    },
  });
