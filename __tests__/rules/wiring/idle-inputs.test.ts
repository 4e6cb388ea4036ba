import { testRule } from "../../support/review.ts";

const call = (subnet) => ({
  "main.tf": `module "net" {\n  source  = "./net"\n  subnets = [{ name = "a", ${subnet} }]\n}\n`,
  "net/main.tf": `variable "subnets" {
    type = list(object({ name = string, private_access = optional(bool, false), size = optional(number) }))
  }`,
});

testRule("a key that the variable's type drops", {
  reports: {
    "it is misspelt": {
      hcl: call("private_acces = true"),
      finds: "warning disabled-private-block",
      says: "Write `private_access`",
    },
    "it is like no other": { hcl: call("private_nodes = true"), finds: "notice disabled-private-block" },
  },
  accepts: {
    "the type has it": { hcl: call("private_access = true") },
    "its value is empty": { hcl: call("private_acces = []") },
    "it has no bearing on access": { hcl: call("private_access = true, sise = 1") },
  },
});

const database = (body) => `
variable "publicly_accessible" {
  type = bool
}
resource "aws_db_instance" "main" {
  ${body}
}`;

testRule("a switch that a module passes nowhere", {
  reports: {
    "nothing reads it": { hcl: database(""), finds: "warning disabled-private-block", says: "passes it nowhere" },
  },
  accepts: {
    "it is passed on": database("publicly_accessible = var.publicly_accessible"),
    "it serves something else": database("count = var.publicly_accessible ? 0 : 1"),
    "only another type has a switch of that name": `variable "public_network_access" {}
      resource "azurerm_key_vault" "main" {}`,
    "the module overrules it": database("publicly_accessible = false"),
  },
});

const cluster = (type) => `
variable "private" {
  type = ${type}
}
resource "google_container_cluster" "main" {
  dynamic "private_cluster_config" {
    for_each = var.private == "true" ? [1] : []
    content {}
  }
}`;

testRule("a block's condition that compares a variable with a string", {
  reports: { "it is a boolean": { hcl: cluster("bool"), finds: "warning disabled-private-block", at: "for_each" } },
  accepts: { "it is a string": cluster("string") },
});

const passing = (argument, more = "") => ({
  "main.tf": `variable "private_nodes" {}\n${more}\nmodule "gke" {\n  source = "./gke"\n  ${argument}\n}\n`,
  "gke/main.tf": `variable "private_nodes" {\n  default = false\n}\noutput "mode" {\n  value = var.private_nodes\n}\n`,
});
const feeding = (type) => `resource "${type}" "main" {\n  count = var.private_nodes ? 1 : 0\n}`;
const bothFeed = (type) => {
  const files = passing("", feeding(type));
  return { ...files, "gke/nat.tf": feeding("google_compute_router") };
};
const SETTING = feeding("google_compute_router").replace("count", "description");
const ALSO_READ = 'output "mode" {\n  value = var.private_nodes\n}';

testRule("a variable that a call does not hand to the input of its name", {
  reports: {
    "the input is left out": { hcl: passing(""), finds: "warning disabled-private-block", says: "keeps its default" },
    "the input is fixed": {
      hcl: passing("private_nodes = false"),
      finds: "warning disabled-private-block",
      at: "private_nodes = false",
    },
    "a module makes something else from it": {
      hcl: bothFeed("google_storage_bucket"),
      finds: "warning disabled-private-block",
    },
    "a module only sets an argument of the same type from it": {
      hcl: { ...bothFeed("google_compute_router"), "main.tf": passing("", SETTING)["main.tf"] },
      finds: "warning disabled-private-block",
    },
    "a module reads it for something else": { hcl: passing("", ALSO_READ), finds: "warning disabled-private-block" },
  },
  accepts: {
    "it is passed on": passing("private_nodes = var.private_nodes"),
    "a module makes from it what the other would": bothFeed("google_compute_router"),
    "it is passed on through a local": passing("private_nodes = local.it", "locals {\n  it = var.private_nodes\n}"),
    "a stack reads it for something else": passing("", `provider "google" {}\n${ALSO_READ}`),
    "the input is fixed, and the variable serves something else": passing("private_nodes = false", ALSO_READ),
    "another call of the module gets it": passing(
      "",
      'module "other" {\n  source = "./gke"\n  private_nodes = var.private_nodes\n}',
    ),
  },
});

const untyped = (subnet, more = "") => ({
  "main.tf": `module "net" {\n  source  = "./net"\n  subnets = [{ ${subnet} }]\n}\n`,
  "net/main.tf": `variable "subnets" {
    type = list(map(string))
  }
  output "all" {
    value = [for each in var.subnets : [each.name, each.range, lookup(each, "private_access", false), lookup(each, "zone_1", "")]]
  }\n${more}`,
});
const KNOWN = 'name = "a", range = "10.0.0.0/24"';

testRule("a key that a module with no type for it never reads", {
  reports: {
    "it is misspelt": {
      hcl: untyped(`${KNOWN}, private_acces = true`),
      finds: "warning disabled-private-block",
      says: "Write `private_access`",
    },
    "only an output has that name": {
      hcl: untyped(`${KNOWN}, private_acces = true`, 'output "private_acces" {\n  value = true\n}'),
      finds: "warning disabled-private-block",
    },
  },
  accepts: {
    "it is read": { hcl: untyped(`${KNOWN}, private_access = true`) },
    "it is like no other": { hcl: untyped(`${KNOWN}, private_nodes = true`) },
    "the right one is given too": { hcl: untyped(`${KNOWN}, private_acces = true, private_access = true`) },
    "it is the next of a series": { hcl: untyped(`${KNOWN}, zone_2 = "b"`) },
    "the keys are the caller's own names": { hcl: untyped('web = "a", db = "b", private_acces = "c"') },
    "a module that was not read may take it": {
      hcl: untyped(`${KNOWN}, private_acces = true`, 'module "far" {\n  source = "acme/far/aws"\n}'),
    },
  },
});

const placed = (fallback, passed = "") => ({
  "main.tf": `variable "location" {}\nmodule "link" {\n  source = "./link"\n  ${passed}\n}`,
  "link/main.tf": `variable "location" { default = ${fallback} }
    resource "azurerm_private_endpoint" "main" { location = var.location }`,
});

testRule("disabled-private-block", {
  reports: { "an endpoint stays in its module's default region": { hcl: placed('"eastus"'), severity: "warning" } },
  accepts: {
    "it gets the caller's region": placed('"eastus"', "location = var.location"),
    "its module names no region": placed("null"),
  },
});
