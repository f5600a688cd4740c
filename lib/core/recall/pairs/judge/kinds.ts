import { rootOf } from "./vocabulary";

// Things of which one is usually chosen. Before the colon are the words for the kind itself.
// A name that is also an ordinary word has a capital here, and counts only when it has one inside a sentence.
const KINDS = `package manager: npm pnpm yarn bun
python package manager: pip poetry pipenv uv conda pdm
database: postgres mysql mariadb sqlite mongodb mongo dynamodb cockroachdb cassandra oracle mssql firestore supabase planetscale couchdb
cache: redis memcached valkey
queue broker: rabbitmq kafka sqs nats pulsar activemq
search engine: elasticsearch opensearch solr meilisearch typesense algolia
ci: jenkins circleci travis buildkite Actions woodpecker teamcity drone bamboo
test runner: jest vitest mocha jasmine ava karma
python test runner: pytest unittest nose
browser test: playwright cypress selenium puppeteer webdriverio
linter formatter: eslint tslint biome oxlint prettier
python linter formatter: flake8 pylint ruff Black yapf
bundler: webpack vite rollup esbuild parcel rspack turbopack
build tool: maven gradle bazel cmake meson
frontend framework: react vue angular svelte ember preact Solid jquery htmx
backend framework: express fastify koa hono nestjs django flask fastapi rails laravel
orm: prisma drizzle sequelize typeorm knex kysely sqlalchemy
state library: redux mobx zustand jotai recoil
styling: tailwind sass bootstrap styled-components
runtime: node deno
language: javascript typescript python ruby java kotlin swift rust golang Go perl haskell dart zig clojure php scala elixir c# c++
cloud hosting: aws gcp azure heroku vercel netlify cloudflare digitalocean hetzner fly.io Render Railway linode ovh
infrastructure tool: terraform pulumi cloudformation cdk opentofu
web server proxy: nginx apache caddy traefik haproxy
code host: github gitlab bitbucket gitea
tracker: jira trello asana Linear Shortcut redmine youtrack clickup
monitoring: datadog prometheus dynatrace nagios zabbix newrelic statsd
error tracker: sentry rollbar bugsnag honeybadger
mail provider: sendgrid mailchimp Resend brevo mailgun postmark ses
payment provider: stripe braintree adyen paddle
identity provider: auth0 okta keycloak cognito clerk authentik workos
api protocol: REST trpc thrift graphql grpc soap
background job: sidekiq celery resque bullmq Temporal inngest dramatiq
data pipeline: airflow dagster prefect luigi
warehouse: snowflake bigquery redshift clickhouse databricks duckdb
schema migration: flyway liquibase alembic Atlas dbmate
feature flag: launchdarkly Unleash flagsmith statsig growthbook
secret: Vault doppler sops infisical .env dotenv
password manager: 1password lastpass bitwarden keepass
login: password passkey saml oauth oidc ldap
container: kubernetes k8s Swarm Nomad ecs mesos openshift
file storage: s3 gcs r2 minio backblaze dropbox onedrive
cdn: cloudfront fastly akamai
log: kibana splunk loki graylog papertrail cloudwatch elk
alert: pagerduty opsgenie victorops
analytics: mixpanel Amplitude posthog matomo Plausible Heap
dashboard: tableau looker metabase superset redash
chart: d3 recharts highcharts echarts plotly chart.js
date library: moment.js Moment dayjs date-fns luxon
http client: axios ky superagent httpx aiohttp
validation: zod yup joi valibot
mobile framework: flutter Native xamarin ionic cordova
site generator: wordpress hugo jekyll gatsby astro eleventy docusaurus mkdocs sphinx drupal webflow squarespace
version control: git svn subversion mercurial perforce
merge: squash rebase
data format: json xml yaml toml protobuf avro ini
licence: MIT apache-2.0 gpl agpl bsd
chat: slack discord Teams mattermost zulip irc
video meeting: Zoom Meet webex skype jitsi
wiki: confluence Notion mediawiki coda gitbook sharepoint
note: evernote obsidian onenote logseq
support desk: zendesk intercom freshdesk helpscout
crm: salesforce hubspot pipedrive attio
accounting: quickbooks xero freshbooks
design: figma Sketch penpot
translation: crowdin lokalise transifex weblate
map: mapbox Leaflet openstreetmap
sms: twilio vonage plivo
model provider: openai anthropic mistral gemini claude
laptop: macbook thinkpad chromebook xps
car: toyota honda Ford tesla volkswagen bmw audi volvo subaru mazda nissan hyundai kia corolla Civic prius
commute: bus bike bicycle tram subway metro
operating system: windows macos linux ubuntu debian fedora
editor: vim neovim emacs vscode intellij pycharm webstorm Cursor Helix zed sublime
shell: bash zsh Fish nushell
browser: chrome firefox safari Edge Brave Arc
phone: iphone android pixel galaxy
music service: spotify tidal deezer
indentation: tabs spaces
colour: red orange yellow green blue purple pink brown black white grey gray silver teal blonde
theme: dark light
diet: vegan vegetarian pescatarian omnivore keto paleo
marital status: single engaged married divorced widowed
visibility: public private internal
trigger: manual automatic automated
progress: pending open active broken failing passing fixed done closed shipped delivered resolved blocked merged approved rejected refunded complete paused
maturity: alpha beta experimental stable released
workplace: remote hybrid onsite
length: short brief concise terse long detailed verbose
tone: formal casual informal
units: metric imperial celsius fahrenheit
rank: intern junior senior principal
skill: beginner intermediate advanced
truth: true false`;

export interface Kind {
  /** The roots of the words for the kind, such as "package" and "manager". */
  label: string[];
  /** As they are written. */
  words: string[];
}

const KIND_OF = new Map<string, Kind>(
  KINDS.split("\n").flatMap((line) => {
    const [label = [], members = []] = line.split(": ").map((part) => part.split(" "));
    const kind = { label: label.map(rootOf), words: [...label, ...members] };
    return members.map((member) => [member, kind] as const);
  }),
);

/** By the word as it is written, since stems confuse "Rails" with "rail" and "Express" with "expression". */
export function kindOf(word: string): Kind | undefined {
  return KIND_OF.get(word) ?? KIND_OF.get(word.replace(/ly$|ql$|\.?js$/, ""));
}
