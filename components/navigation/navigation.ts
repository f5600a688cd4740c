import {
  Activity,
  BookOpen,
  Bot,
  Boxes,
  Columns3,
  Cpu,
  Database,
  FlaskConical,
  Gauge,
  HeartPulse,
  History,
  Hourglass,
  House,
  Inbox,
  KeyRound,
  KeySquare,
  List,
  ListChecks,
  ListTodo,
  type LucideIcon,
  MessagesSquare,
  Pin,
  Plug,
  Route,
  Settings,
  UserCog,
  UserRound,
  Users,
  Workflow,
} from "lucide-react";
import type { Bank } from "@/lib/contract/schemas/bank";

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
}

/** One link in the sidebar, or one tab of a bank. It leads to the first of its pages. */
export interface Place extends Destination {
  pages: Destination[];
}

function place(label: string, icon: LucideIcon, pages: [Destination, ...Destination[]]): Place {
  return { href: pages[0].href, label, icon, pages };
}

function onePage(href: string, label: string, icon: LucideIcon): Place {
  return place(label, icon, [{ href, label, icon }]);
}

const ADMIN_PAGES: Destination[] = [
  { href: "/admin/accounts", label: "Accounts", icon: UserCog },
  { href: "/admin/keys", label: "All keys", icon: KeySquare },
  { href: "/admin/models", label: "Models", icon: Cpu },
  { href: "/admin/status", label: "Status", icon: Gauge },
];

export function mainPlaces(isAdmin: boolean): Place[] {
  return [
    onePage("/", "Home", House),
    onePage("/activity", "Activity", Activity),
    onePage("/users", "Users", Users),
    place("Recall", FlaskConical, [
      { href: "/playground", label: "Playground", icon: FlaskConical },
      { href: "/traces", label: "Traces", icon: Route },
    ]),
    place("Agents", Bot, [
      { href: "/connect", label: "Connect", icon: Plug },
      { href: "/keys", label: "API keys", icon: KeyRound },
      { href: "/jobs", label: "Jobs", icon: ListTodo },
      { href: "/reference", label: "API reference", icon: BookOpen },
    ]),
    place("Settings", Settings, [
      { href: "/account", label: "Your account", icon: UserRound },
      { href: "/retention", label: "Default retention", icon: Hourglass },
      ...(isAdmin ? ADMIN_PAGES : []),
    ]),
  ];
}

/** Every page outside a bank, with those that only Home leads to. */
export function mainPages(isAdmin: boolean): Destination[] {
  return [
    ...mainPlaces(isAdmin).flatMap(({ pages }) => pages),
    { href: "/inbox", label: "Review inbox", icon: Inbox },
    { href: "/banks", label: "All banks", icon: Database },
  ];
}

export function bankTabs(bank: Bank): Place[] {
  const root = `/banks/${bank.id}`;
  const list = { href: root, label: "List", icon: List };
  const board = { href: `${root}/board`, label: "Board", icon: Columns3 };
  if (bank.role === "public") return [place("Memories", List, [list, board])];
  return [
    place("Memories", List, [
      list,
      board,
      { href: `${root}/primers`, label: "Primers", icon: Pin },
      { href: `${root}/entities`, label: "Entities", icon: Boxes },
    ]),
    place("Health", HeartPulse, [
      { href: `${root}/health`, label: "Findings", icon: HeartPulse },
      { href: `${root}/checks`, label: "Recall checks", icon: ListChecks },
    ]),
    onePage(`${root}/plans`, "Plans", Workflow),
    onePage(`${root}/threads`, "Threads", MessagesSquare),
    place("Activity", Activity, [
      { href: `${root}/activity`, label: "Changes", icon: Activity },
      { href: `${root}/past`, label: "As it was", icon: History },
    ]),
    place("Settings", Settings, [
      { href: `${root}/settings`, label: "General", icon: Settings },
      { href: `${root}/retention`, label: "Retention", icon: Hourglass },
    ]),
  ];
}

/** Every page of a bank. Away from its tab, a tab's first page goes by the tab's name. */
export function bankPages(bank: Bank): Destination[] {
  return bankTabs(bank).flatMap(({ pages, ...tab }) => [tab, ...pages.slice(1)]);
}

export function isWithin(pathname: string, href: string): boolean {
  return pathname === href || pathname.startsWith(`${href}/`);
}

/** Where an address is. One page's address can be the start of another's, so the longest that fits wins. */
export function locate(places: Place[], pathname: string): { place?: Place; page?: Destination } {
  const fitting = places.flatMap((place) =>
    place.pages.filter(({ href }) => isWithin(pathname, href)).map((page) => ({ place, page })),
  );
  return fitting.sort((a, b) => b.page.href.length - a.page.href.length)[0] ?? {};
}

export function memoryHref(bankId: string, memoryId: string): string {
  return `/banks/${bankId}?memory=${memoryId}`;
}
