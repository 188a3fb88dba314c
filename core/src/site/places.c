#include "headland/places.h"

#include "site/lot.h"

const hl_road_graph *hl_site_road_graph(const hl_site *site) { return &site->graph; }

hl_field_access hl_site_field_access(const hl_site *site, uint32_t field) {
    const hl_field *own = &site->fields[field];
    hl_field_access access = {own->entrance, own->road_foot, -1};
    if (own->link >= 0) {
        access.part = (int32_t)site->graph.nodes[site->graph.links[own->link].from].part;
    }
    return access;
}

const char *hl_site_service_point(const hl_site *site, uint32_t index, hl_vec2 *point) {
    if (index >= site->service_points.count) {
        return NULL;
    }
    *point = site->service_points.items[index].point;
    return site->service_points.items[index].name;
}

bool hl_site_lot(const hl_site *site, hl_pose *entry, hl_vec2 corners[4]) {
    if (!site->lot.is_given) {
        return false;
    }
    *entry = (hl_pose){site->lot.point, site->lot.heading};
    hl_box box = hl_lot_box(&site->lot);
    for (int corner = 0; corner < 4; corner++) {
        corners[corner] = hl_box_corner(&box, corner);
    }
    return true;
}

bool hl_site_lot_spot(const hl_site *site, uint32_t index, hl_pose *spot) {
    if (!site->lot.is_given || index >= HL_LOT_SPOTS) {
        return false;
    }
    *spot = hl_lot_spot(&site->lot, index);
    return true;
}
