import { Link, type LinkProps, Outlet } from "@tanstack/react-router";
import { t } from "@/i18n";
import classes from "./RouteTabs.module.css";

export interface RouteTab {
  label: string;
  link: LinkProps;
}

/** Tabs that are child routes, and so have addresses of their own. */
export function RouteTabs({ tabs }: { tabs: (RouteTab | false)[] }) {
  return (
    <>
      <nav className={`${classes.tabs} no-print`} aria-label={t("Sections")}>
        {tabs.map(
          (tab) =>
            tab && (
              <Link key={tab.label} activeOptions={{ exact: true, includeSearch: false }} {...tab.link}>
                {tab.label}
              </Link>
            ),
        )}
      </nav>
      <Outlet />
    </>
  );
}
