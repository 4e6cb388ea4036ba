import { testRule } from "../support/review.ts";

const server = `
variable "zone_id" { default = null }
resource "azurerm_mysql_flexible_server" "main" {
  delegated_subnet_id = "subnet"
  private_dns_zone_id = var.zone_id
}`;
const gateway = (flag) => `
variable "private_dns" { default = true }
resource "aws_vpc_endpoint" "s3" {
  service_name = "com.amazonaws.eu-west-1.s3"
  route_table_ids = ["rtb-1"]
  private_dns_enabled = ${flag}
}`;
const backend = `
resource "google_compute_region_backend_service" "main" {
  load_balancing_scheme = "INTERNAL"
  backend { group = "group" }
}`;
const misnamed = `
variable "subresource" { default = "blob" }
resource "azurerm_key_vault" "main" {}
resource "azurerm_private_endpoint" "main" {
  private_service_connection {
    private_connection_resource_id = azurerm_key_vault.main.id
    subresource_names = [var.subresource]
  }
}`;
const library = (text) => ({ "modules/part/main.tf": text });
const calledFrom = (folder, text) => ({
  "main.tf": text,
  [`${folder}/main.tf`]: 'module "it" {\n  source = "../"\n  private_dns = false\n}',
});

testRule("private-mode-conflict", {
  reports: {
    "a root leaves a needed input empty": { hcl: server, severity: "error" },
    "a library leaves it to its callers": { hcl: library(server), severity: "notice" },
    "a root's default clashes": { hcl: gateway("var.private_dns"), severity: "error" },
    "a library's default clashes": { hcl: library(gateway("var.private_dns")), severity: "warning" },
    "a module that configures a provider has an example": {
      hcl: calledFrom("example", `provider "aws" {}\n${gateway("var.private_dns")}`),
      severity: "warning",
    },
    "a root that configures a provider has a test": {
      hcl: calledFrom("test", `provider "aws" {}\n${gateway("var.private_dns")}`),
      severity: "error",
    },
    "a library lies in a folder that ends in modules": {
      hcl: { "tf-modules/part/main.tf": server },
      severity: "notice",
    },
    "a library only names its caller's provider": {
      hcl: library(`provider "azurerm" { alias = "hub" }\n${server}`),
      severity: "notice",
    },
    "a module with no caller configures that provider": {
      hcl: library(`provider "azurerm" {\nalias = "hub"\nfeatures {}\n}\n${server}`),
      severity: "warning",
    },
    "a root among modules has a backend": {
      hcl: library(`provider "azurerm" {}\nterraform {\nbackend "azurerm" {}\n}\n${server}`),
      severity: "error",
    },
    "a root with no pin gets the newest provider": { hcl: backend, severity: "error" },
    "a library with no pin gets its caller's": { hcl: library(backend), severity: "warning" },
    "a library's default names a subresource that is not there": { hcl: library(misnamed), severity: "warning" },
    "a library's constant clashes": { hcl: library(gateway("true")), severity: "error" },
  },
});

const calledTwice = (folder, second = "../..") => ({
  "main.tf": 'resource "azurerm_private_endpoint" "main" {\n  name = "vault"\n  resource_group_name = "shop"\n}\n',
  "other/main.tf":
    'resource "azurerm_private_endpoint" "main" {\n  name = "vault"\n  resource_group_name = "shop"\n}\n',
  [`${folder}/main.tf`]: `module "plain" {\n  source = "../.."\n}\nmodule "full" {\n  source = "${second}"\n}\n`,
});

testRule("private-mode-conflict", {
  reports: {
    "two calls of a module clash in a stack": { hcl: calledTwice("envs/prod"), severity: "error" },
    "they clash in an example, which shows them as alternatives": {
      hcl: calledTwice("examples/all"),
      severity: "notice",
    },
    "two modules clash in an example": { hcl: calledTwice("examples/all", "../../other"), severity: "error" },
  },
});
