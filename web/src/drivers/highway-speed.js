// One speed for the highway's cars and trucks, as a posted limit gives.
import { HIGHWAY_DEFAULTS } from "headland";

/** @import {Scenario} from "headland" */

/** @param {Scenario} scenario */
export const carSpeedOf = ({ highway }) =>
  highway?.cars?.[0]?.desired_speed_mps ??
  highway?.car?.desired_speed_mps ??
  HIGHWAY_DEFAULTS.car_mps;

/**
 * Cars placed by hand lose their own speeds, which would otherwise win.
 * @param {Scenario} scenario
 * @param {number | undefined} desired_speed_mps none gives the defaults back
 * @returns {Scenario["highway"]}
 */
export function highwayAt({ highway }, desired_speed_mps) {
  const cars = highway?.cars?.map((car) => ({
    ...car,
    speed_mps: undefined,
    desired_speed_mps: undefined,
  }));
  return {
    ...highway,
    car: { ...highway?.car, desired_speed_mps },
    truck: { ...highway?.truck, desired_speed_mps },
    cars,
  };
}
