// A module whose callers say which subnets there are, so that there may be none.
import { CUT, endpoint, IN_VPC, INTERFACE, output, resource, subnet } from "../../facts/aws/parts.ts";
import { testRule } from "../../support/review.ts";
import { spread, testTwins } from "../../support/twins.ts";

const PAIR = "subnet_id = aws_subnet.main[count.index].id; route_table_id = aws_route_table.main[count.index].id";
const calling = (body, argument) => ({
  "main.tf": spread(`variable "ranges" { type = list(string) }
    ${resource("vpc")}
    ${resource("subnet", `count = length(var.ranges); ${IN_VPC}`)}
    ${resource("route_table", `count = length(var.ranges); ${IN_VPC}`)}
    ${resource("route_table_association", `count = length(var.ranges); ${PAIR}`)}
    module "endpoint" { source = "./endpoint"; ${IN_VPC}; ${argument} }`),
  "endpoint/main.tf": spread(
    `variable "vpc_id" {} variable "ids" { default = [] } ${endpoint("s3", body).replace(IN_VPC, "vpc_id = var.vpc_id")}`,
  ),
});
const [PLACED, ROUTED] = [
  `${INTERFACE}; subnet_ids = var.ids; security_group_ids = ["sg-1"]`,
  "route_table_ids = var.ids",
];

testRule("endpoint-unreachable", {
  reports: {
    "an exported gateway endpoint lists no table": {
      hcl: spread(`variable "ranges" { type = list(string) }
        ${resource("vpc") + resource("route_table", IN_VPC) + resource("subnet", `count = length(var.ranges); ${IN_VPC}`)}
        ${endpoint("s3", "") + output("aws_vpc_endpoint.main.id")}`),
      finds: CUT,
    },
    "an interface endpoint gets none of them": { hcl: calling(PLACED, ""), finds: CUT, says: "in no subnet" },
    "a gateway endpoint gets none of their tables": { hcl: calling(ROUTED, ""), finds: CUT, says: "is on none" },
  },
  accepts: {
    "it gets whichever there are": calling(PLACED, "ids = aws_subnet.main[*].id"),
    "it gets whichever tables there are": calling(ROUTED, "ids = aws_route_table.main[*].id"),
  },
});

testTwins({
  "an exported gateway, in a VPC whose subnets are not left to other stacks": [
    `${resource("vpc") + resource("route_table", IN_VPC) + endpoint("s3", "") + output("aws_vpc_endpoint.main.id")} @`,
    subnet("apps"),
    "",
    CUT,
  ],
});
