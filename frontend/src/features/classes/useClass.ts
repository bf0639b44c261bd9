import { useParams } from "@tanstack/react-router";
import { api, byId } from "@/api/queries";
import type { RosterClass, RosterStudent } from "@/api/schema";
import { useCan } from "@/app/session";

/** The class that the address names. */
export function useClass(): RosterClass & { manageable: boolean } {
  const { classId = 0 } = useParams({ strict: false });
  const found = api.useSuspenseQuery("get", "/api/v1/classes/{id}", byId(classId)).data;
  const can = useCan();
  return { ...found, manageable: found.own && can("classes.manage") };
}

/** A class's present and former students, by name. */
export function useStudents(classId: number): RosterStudent[] {
  return api.useSuspenseQuery("get", "/api/v1/classes/{id}/students", byId(classId)).data;
}

/** The classes that the person teaches, or undefined while they load. */
export function useOwnClasses(): RosterClass[] | undefined {
  const { data } = api.useQuery("get", "/api/v1/classes", { params: { query: { per_page: 500 } } });
  return data?.rows.filter(({ own }) => own);
}
