import { expect, test } from "vitest";
import { scan, testRule } from "../../support/review.ts";
import { testTwins } from "../../support/twins.ts";

const database = (repetition, value) => `
resource "aws_db_instance" "main" {
  ${repetition}
}
output "db" {
  value = ${value}
}`;
const caller = (value) => ({
  "main.tf": `module "db" {\n  source = "./db"\n}\noutput "db" {\n  value = ${value}\n}\n`,
  "db/main.tf": 'output "endpoint" {\n  value = "db.internal"\n}\n',
});
const [INDEXED, SPLAT] = ["try(aws_db_instance.main[0].address, null)", "try(aws_db_instance.main[*].address, [])"];
const EACH = 'for_each = toset(["a"])';

testRule("a failure that try hides", {
  reports: {
    "a block with no count is indexed": {
      hcl: database("", INDEXED),
      finds: "warning dead-endpoint",
      says: "no `count`",
    },
    "a splat goes over for_each": { hcl: database(EACH, SPLAT), finds: "warning dead-endpoint", says: "values(" },
    "the module has no such output": {
      hcl: caller("try(module.db.private_endpoint, null)"),
      finds: "warning dead-endpoint",
      says: "no output `private_endpoint`",
    },
  },
  accepts: {
    "the block has a count": database("count = 1", INDEXED),
    "the splat goes over a count": database("count = 1", SPLAT),
    "the splat goes over one instance": database("", SPLAT),
    "the module has the output": { hcl: caller("try(module.db.endpoint, null)") },
    "another read takes over": { hcl: caller("try(module.db.private_endpoint, module.db.endpoint)") },
    "it is no address": database("", "try(aws_db_instance.main[0].engine, null)"),
  },
});

const network = (read) => `
variable "ranges" { default = [] }
resource "google_container_cluster" "main" {
  master_authorized_networks_config {
    dynamic "cidr_blocks" {
      for_each = var.ranges
      content { cidr_block = ${read} }
    }
  }
}`;
const zones = (output) => ({
  "main.tf": `module "zones" {
    source = "./zone"
    for_each = {}
  }
  output "private_dns_zone_ids" { value = [for zone in module.zones : zone.${output}] }`,
  "zone/main.tf": 'output "id" { value = "zone" }',
});
const cluster = (step) => `resource "google_container_cluster" "main" {
  count = 0
}
output "endpoint" { value = one([for n in [] : google_container_cluster.main[0].private_cluster_config${step}.private_endpoint]) }`;

testRule("a read that fails for any values, in code that the inputs at hand do not run", {
  reports: {
    "`each` in a dynamic block": {
      hcl: network("each.value"),
      finds: "warning private-mode-conflict",
      says: "the iterator of the dynamic block, `cidr_blocks`",
    },
    "a loop reads an output that the module lacks": {
      hcl: zones("zone_id"),
      finds: "warning dead-endpoint",
      says: "no output `zone_id`",
    },
    "a splat goes over for_each": {
      hcl: database("for_each = {}", "aws_db_instance.main[*].address"),
      finds: "warning dead-endpoint",
      says: "The plan fails at output `db`",
    },
    "an output is read from all instances at once": {
      hcl: { ...zones("id"), "outputs.tf": 'output "private_dns_zone_id" { value = module.zones.id }' },
      finds: "warning dead-endpoint",
      says: "a map of its instances",
    },
    "a list is read as one block": { hcl: cluster(""), finds: "warning dead-endpoint", says: "is a list" },
    "`try` hides it": { hcl: database("for_each = {}", SPLAT), finds: "warning dead-endpoint", says: "hides" },
  },
  accepts: {
    "the iterator is read": network("cidr_blocks.value"),
    "a loop names its element `each`": network("one([for each in [cidr_blocks.value] : each])"),
    "the module has the output": { hcl: zones("id") },
    "the splat goes over a count": database("count = 0", "aws_db_instance.main[*].address"),
    "a name after the map may be a key": {
      hcl: { ...zones("id"), "outputs.tf": 'output "private_dns_zone_id" { value = try(module.zones.blob.id, null) }' },
    },
    "the list is indexed": cluster("[0]"),
    "the list has a splat": cluster("[*]"),
  },
});

test.each([
  ["", INDEXED, "try(aws_db_instance.main.address, null)"],
  [EACH, SPLAT, "try(values(aws_db_instance.main)[*].address, [])"],
])("the read is mended: %s %s", async (repetition, value, mended) => {
  const [{ fix }] = (await scan(database(repetition, value))).findings;
  expect(JSON.stringify(fix)).toContain(mended);
});

const counted = (read) => ({
  "main.tf": `module "private_endpoint" {\n  count = 1\n  source = "./part"\n}\noutput "id" {\n  value = ${read}\n}\n`,
  "part/main.tf": 'output "id" {\n  value = "x"\n}\n',
});

testRule("a module with a count", {
  reports: {
    "it is read with no index": { hcl: counted("module.private_endpoint.id"), finds: "warning dead-endpoint" },
  },
  accepts: { "it is indexed": counted("module.private_endpoint[0].id") },
});

testTwins({
  "an iterator that is read without its value, under `try`": [
    `variable "groups" {}
     resource "azurerm_private_endpoint" "main" {
       dynamic "private_dns_zone_group" { for_each = var.groups; content { private_dns_zone_ids = try(@.ids, []) } }
     }`,
    "private_dns_zone_group",
    "private_dns_zone_group.value",
    "warning dead-endpoint",
    "private_dns_zone_group.value",
  ],
});
