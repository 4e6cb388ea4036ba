import { testRule } from "../../support/review.ts";
import { spread, testTwins } from "../../support/twins.ts";

const IDLE = "warning disabled-private-block";
const allowList = (repetition) => `variable "ranges" {}
  resource "google_container_cluster" "main" {
    dynamic "master_authorized_networks_config" {
      for_each = ${repetition}
      content { dynamic "cidr_blocks" { for_each = var.ranges; content { cidr_block = cidr_blocks.value } } }
    }
  }`;
const endpoint = (name, count) =>
  `resource "azurerm_private_endpoint" "${name}" { count = ${count}; subnet_id = var.subnet_id }`;
const SUBNET = 'variable "subnet_id" { default = null } variable "on" {}';

testTwins({
  "an allow-list that is written only while it is empty": [
    allowList("length(var.ranges) @ 0 ? [1] : []"),
    "==",
    ">",
    IDLE,
  ],
  "the same with its branches swapped": [allowList("length(var.ranges) > 0 ? @"), "[] : [1]", "[1] : []", IDLE],
  "an endpoint that is made only with no subnet": [
    SUBNET + endpoint("main", "var.on @ var.subnet_id == null ? 1 : 0"),
    "&&",
    "||",
    IDLE,
  ],
  "a choice that takes an input only while it is empty": [
    `${SUBNET} resource "azurerm_subnet" "own" {}
     resource "azurerm_private_endpoint" "main" { subnet_id = var.subnet_id @ null ? var.subnet_id : azurerm_subnet.own.id }`,
    "==",
    "!=",
    IDLE,
  ],
});

testRule("disabled-private-block", {
  accepts: {
    "a twin of the block serves the other case": spread(
      SUBNET + endpoint("without", "var.subnet_id == null ? 1 : 0") + endpoint("with", "var.subnet_id == null ? 0 : 1"),
    ),
    "a choice only passes a null on": spread(
      `${SUBNET} resource "azurerm_private_endpoint" "main" { subnet_id = var.subnet_id == null ? var.subnet_id : lower(var.subnet_id) }`,
    ),
  },
});
