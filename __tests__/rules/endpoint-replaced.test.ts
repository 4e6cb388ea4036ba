import { testRule } from "../support/review.ts";

const moved = (file) => {
  const side = (vpc) => ({
    "main.tf": `
      variable "vpc" {}
      resource "aws_vpc_endpoint" "logs" {
        vpc_id            = var.vpc
        vpc_endpoint_type = "Interface"
      }`,
    [file]: `vpc = "${vpc}"`,
  });
  return { base: side("vpc-1"), hcl: side("vpc-2") };
};

testRule("endpoint-replaced", {
  reports: { "a value of a real environment": { ...moved("envs/prod.tfvars"), severity: "warning" } },
  accepts: {
    "a value of a sample file": moved("prod.example.tfvars"),
    "a value in a folder of samples": moved("tfvars_examples/prod.tfvars"),
  },
});

const inNetwork = (name) => `
resource "google_compute_network" "${name}" {}
resource "google_container_cluster" "main" {
  name = "apps"
  location = "europe-west1"
  network = google_compute_network.${name}.self_link
  private_cluster_config { enable_private_nodes = true }
}`;
const wrapped = (name) => ({ "main.tf": 'module "stack" { source = "./stack" }', "stack/main.tf": inNetwork(name) });

testRule("endpoint-replaced", {
  reports: {
    "a cluster goes into a module with its network": {
      base: inNetwork("main"),
      hcl: wrapped("main"),
      severity: "warning",
      says: "and likewise for `module.stack.google_compute_network.main`",
    },
    "it gets another network there": {
      base: inNetwork("main"),
      hcl: wrapped("other"),
      severity: "warning",
      says: "`network` cannot be changed in place",
    },
  },
});

const calledFrom = (folders, network) => ({
  "main.tf":
    inNetwork("main").replace("google_compute_network.main.self_link", "var.network") + '\nvariable "network" {}',
  ...Object.fromEntries(
    folders.map((folder, index) => [
      `${folder}/main.tf`,
      `module "gke" {\n  source = "../.."\n  network = "${index === 0 ? network : "main"}"\n}`,
    ]),
  ),
});
const movedIn = (...folders) => ({ base: calledFrom(folders, "old"), hcl: calledFrom(folders, "new") });

testRule("endpoint-replaced", {
  reports: { "an environment named `test`": { ...movedIn("test/eu", "prod/eu"), severity: "warning" } },
  accepts: { "a module's own test": movedIn("test/complete") },
});
