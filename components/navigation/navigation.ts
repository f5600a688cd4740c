import {
  Activity,
  BookOpen,
  Boxes,
  Columns3,
  Cpu,
  FlaskConical,
  Gauge,
  HeartPulse,
  History,
  Hourglass,
  Inbox,
  KeyRound,
  KeySquare,
  LayoutGrid,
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
  Users,
  Workflow,
} from "lucide-react";
import type { Bank } from "@/lib/contract/schemas/bank";

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
}

export const MAIN_PAGES: Destination[] = [
  { href: "/", label: "Overview", icon: LayoutGrid },
  { href: "/activity", label: "Activity", icon: Activity },
  { href: "/inbox", label: "Review inbox", icon: Inbox },
  { href: "/users", label: "Users", icon: Users },
];

export const RECALL_PAGES: Destination[] = [
  { href: "/playground", label: "Playground", icon: FlaskConical },
  { href: "/traces", label: "Traces", icon: Route },
];

export const AGENT_PAGES: Destination[] = [
  { href: "/connect", label: "Connect", icon: Plug },
  { href: "/keys", label: "API keys", icon: KeyRound },
  { href: "/jobs", label: "Jobs", icon: ListTodo },
  { href: "/reference", label: "API reference", icon: BookOpen },
];

export const ADMIN_PAGES: Destination[] = [
  { href: "/admin/accounts", label: "Accounts", icon: UserCog },
  { href: "/admin/keys", label: "All keys", icon: KeySquare },
  { href: "/admin/models", label: "Models", icon: Cpu },
  { href: "/admin/status", label: "Status", icon: Gauge },
];

/** A bank's pages: the everyday ones are tabs, the rest sit under "More". */
export function bankPages(bank: Bank): Record<"tabs" | "more" | "settings", Destination[]> {
  const root = `/banks/${bank.id}`;
  const memories = [
    { href: root, label: "Memories", icon: List },
    { href: `${root}/board`, label: "Board", icon: Columns3 },
  ];
  if (bank.role === "public") return { tabs: memories, more: [], settings: [] };
  return {
    tabs: [
      ...memories,
      { href: `${root}/plans`, label: "Plans", icon: Workflow },
      { href: `${root}/activity`, label: "Activity", icon: Activity },
      { href: `${root}/health`, label: "Health", icon: HeartPulse },
    ],
    more: [
      { href: `${root}/threads`, label: "Threads", icon: MessagesSquare },
      { href: `${root}/entities`, label: "Entities", icon: Boxes },
      { href: `${root}/primers`, label: "Primers", icon: Pin },
      { href: `${root}/checks`, label: "Recall checks", icon: ListChecks },
      { href: `${root}/past`, label: "As it was", icon: History },
      { href: `${root}/retention`, label: "Retention", icon: Hourglass },
    ],
    settings: bank.role === "owner" ? [{ href: `${root}/settings`, label: "Settings", icon: Settings }] : [],
  };
}

export function isWithin(pathname: string, href: string): boolean {
  return pathname === href || pathname.startsWith(`${href}/`);
}

export function memoryHref(bankId: string, memoryId: string): string {
  return `/banks/${bankId}?memory=${memoryId}`;
}
