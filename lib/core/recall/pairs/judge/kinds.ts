import { rootOf } from "./vocabulary";

// Things of which one is usually chosen. Before the colon are the words for the kind itself.
const KINDS = `package manager: npm pnpm yarn bun
python package manager: pip poetry pipenv uv conda pdm
database: postgres mysql mariadb sqlite mongodb mongo dynamodb cockroachdb cassandra oracle mssql firestore
cache: redis memcached valkey
queue broker: rabbitmq kafka sqs nats pulsar activemq
search engine: elasticsearch opensearch solr meilisearch typesense algolia
ci: jenkins circleci travis buildkite teamcity drone bamboo
test runner: jest vitest mocha jasmine ava karma
python test runner: pytest unittest nose
browser test: playwright cypress selenium puppeteer webdriverio
linter formatter: eslint tslint biome oxlint prettier
python linter formatter: flake8 pylint ruff
bundler: webpack vite rollup esbuild parcel rspack turbopack
build tool: maven gradle bazel cmake meson
frontend framework: react vue angular svelte ember preact
backend framework: express fastify koa hono nestjs django flask fastapi rails laravel
orm: prisma drizzle sequelize typeorm knex sqlalchemy
state library: redux mobx zustand jotai recoil
styling: tailwind sass bootstrap styled-components
runtime: node deno
language: javascript typescript python ruby java kotlin swift rust golang php scala elixir c# c++
cloud hosting: aws gcp azure heroku vercel netlify cloudflare digitalocean hetzner fly.io
infrastructure tool: terraform pulumi cloudformation opentofu
web server proxy: nginx apache caddy traefik haproxy
code host: github gitlab bitbucket gitea
tracker: jira trello asana youtrack clickup
monitoring: datadog prometheus newrelic statsd
error tracker: sentry rollbar bugsnag honeybadger
mail provider: sendgrid mailgun postmark ses
payment provider: stripe braintree adyen paddle
identity provider: auth0 okta keycloak cognito clerk
protocol: graphql grpc soap
operating system: windows macos linux ubuntu debian fedora
editor: vim neovim emacs vscode intellij zed sublime
shell: bash zsh
browser: chrome firefox safari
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
