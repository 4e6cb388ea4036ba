import { expect, test } from "vitest";
import { scan, testRule } from "../../support/review.ts";

const DATABASE = 'resource "aws_db_instance" "main" {}\n';
const record = (value) => `${DATABASE}resource "aws_route53_record" "db" {\n  records = [${value}]\n}`;
const secret = (text) => `${DATABASE}resource "aws_ssm_parameter" "db" {\n  value = "${text}"\n}`;
const task = (variables) =>
  `${DATABASE}resource "aws_ecs_task_definition" "app" {
    container_definitions = jsonencode([{ environment = [${variables}] }])
  }`;
const provider = (name, argument) =>
  `${DATABASE}provider "${name}" {\n  ${argument} = aws_db_instance.main.endpoint\n}`;
const cluster = (text) =>
  `resource "aws_eks_cluster" "main" {}\nresource "aws_ssm_parameter" "api" {\n  value = "${text}"\n}`;
const connecting = (engine) =>
  secret("Server=${aws_db_instance.main.endpoint};User Id=app").replace("{}", `{ engine = "${engine}" }`);
const dashboard = (attribute) =>
  `resource "aws_opensearch_domain" "main" {}\n${record(`aws_opensearch_domain.main.${attribute}`)}`;
const HOST = '{ name = "DB_HOST", value = aws_db_instance.main.endpoint }';
const wrong = (hcl, says) => ({ hcl, severity: "warning", says });

testRule("wrong-endpoint", {
  reports: {
    "a record gets the port": wrong(record("aws_db_instance.main.endpoint"), "takes only a name"),
    "a port follows": wrong(secret("db://${aws_db_instance.main.endpoint}:5432/x"), "second port"),
    "its own port follows": wrong(
      secret("${aws_db_instance.main.endpoint}:${aws_db_instance.main.port}"),
      "second port",
    ),
    "a host variable is beside one for the port": wrong(task(`${HOST}, { name = "DB_PORT", value = "5432" }`), "own"),
    "a client takes a host": wrong(secret("psql -U app -h ${aws_db_instance.main.endpoint}"), "option of its own"),
    "libpq's variable gets the port": wrong(task(HOST.replace("DB_HOST", "PGHOST")), "variable of its own"),
    "SQL Server's connection string": wrong(connecting("sqlserver-ex"), "only after a comma"),
    "a record gets a path": wrong(dashboard("dashboard_endpoint"), "ends with a path"),
    "a provider takes a host": wrong(provider("postgresql", "host"), "`host` takes only a name"),
    "a URL gets a scheme": wrong(cluster("https://${aws_eks_cluster.main.endpoint}"), "second scheme"),
  },
  accepts: {
    "a record gets the name": record("aws_db_instance.main.address"),
    "the port is cut off": record('split(":", aws_db_instance.main.endpoint)[0]'),
    "another command has the option": secret("psql --version; probe -h ${aws_db_instance.main.endpoint}"),
    "another engine's connection string": connecting("postgres"),
    "a record gets the name of a search domain": dashboard("endpoint"),
    "a path follows": secret("db://${aws_db_instance.main.endpoint}/x"),
    "a host variable has no other for the port": task(`${HOST}, { name = "HTTP_PORT", value = "80" }`),
    "a provider takes an endpoint": provider("mysql", "endpoint"),
    "a URL gets a path": cluster("${aws_eks_cluster.main.endpoint}/healthz"),
  },
});

test("the fix reads the bare name", async () => {
  const [{ fix }] = (await scan(record("aws_db_instance.main.endpoint"))).findings;
  expect(fix.description).toBe("Read `address`.");
});
