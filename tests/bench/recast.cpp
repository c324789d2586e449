/* One untiled mesh, with watershed regions and a detail mesh. Cells are half the agent's radius
 * wide and half as high, as Recast's documentation advises; the rest are its demo's defaults. */
#include "bench/recast.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

struct recast_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    int32_t polygon_count;
};

namespace {

constexpr int MAX_SEARCH_NODES = 2048, MAX_PATH = 512;
constexpr int MIN_REGION = 8 * 8, MERGED_REGION = 20 * 20; /* cells */
constexpr float MAX_EDGE = 12;                             /* metres */
constexpr float MAX_EDGE_ERROR = 1.3f, DETAIL_SPACING = 6; /* cells */

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

rcConfig configure(const float *vertices, int vertex_count, recast_agent_t agent) {
    rcConfig config{};
    config.cs = agent.radius / 2;
    config.ch = config.cs / 2;
    config.walkableSlopeAngle = agent.slope_limit;
    config.walkableHeight = (int)std::ceil(agent.height / config.ch);
    config.walkableClimb = (int)std::ceil(agent.step_height / config.ch);
    config.walkableRadius = 2;
    rcCalcBounds(vertices, vertex_count, config.bmin, config.bmax);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

bool find_walkable(rcContext *context, const rcConfig &config, const float *vertices,
                   int vertex_count, rcCompactHeightfield &compact) {
    const int count = vertex_count / 3;
    std::vector<int> indices(vertex_count);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count);
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    rcMarkWalkableTriangles(context, config.walkableSlopeAngle, vertices, vertex_count,
                            indices.data(), count, areas.data());
    if (!rcCreateHeightfield(context, *field, config.width, config.height, config.bmin, config.bmax,
                             config.cs, config.ch) ||
        !rcRasterizeTriangles(context, vertices, areas.data(), count, *field,
                              config.walkableClimb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(context, config.walkableClimb, *field);
    rcFilterLedgeSpans(context, config.walkableHeight, config.walkableClimb, *field);
    rcFilterWalkableLowHeightSpans(context, config.walkableHeight, *field);
    return rcBuildCompactHeightfield(context, config.walkableHeight, config.walkableClimb, *field,
                                     compact) &&
           rcErodeWalkableArea(context, config.walkableRadius, compact);
}

bool hand_to_detour(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail,
                    recast_agent_t agent, recast_mesh_t *out) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = out->polygon_count = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = agent.height;
    params.walkableRadius = agent.radius;
    params.walkableClimb = agent.step_height;
    dtVcopy(params.bmin, polygons.bmin);
    dtVcopy(params.bmax, polygons.bmax);
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(out->mesh.init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(out->query.init(&out->mesh, MAX_SEARCH_NODES));
}

} // namespace

recast_mesh_t *recast_build(const sc_vec3 *corners, size_t corner_count, recast_agent_t agent) {
    rcContext context(false);
    const rcConfig config = configure(&corners->x, (int)corner_count, agent);
    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(),
                                              rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    auto mesh = std::make_unique<recast_mesh_t>();
    const bool built = find_walkable(&context, config, &corners->x, (int)corner_count, *compact) &&
                       rcBuildDistanceField(&context, *compact) &&
                       rcBuildRegions(&context, *compact, 0, MIN_REGION, MERGED_REGION) &&
                       rcBuildContours(&context, *compact, MAX_EDGE_ERROR,
                                       (int)(MAX_EDGE / config.cs), *contours) &&
                       rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
                       rcBuildPolyMeshDetail(&context, *polygons, *compact,
                                             DETAIL_SPACING * config.cs, config.ch, *detail) &&
                       hand_to_detour(*polygons, *detail, agent, mesh.get());
    return built ? mesh.release() : nullptr;
}

void recast_destroy(recast_mesh_t *mesh) {
    delete mesh;
}

int32_t recast_polygon_count(const recast_mesh_t *mesh) {
    return mesh->polygon_count;
}

float recast_find_path(recast_mesh_t *mesh, sc_vec3 from, sc_vec3 to) {
    static const float REACH[] = {0.5f, 0.6f, 0.5f};
    const dtQueryFilter filter;
    dtPolyRef first = 0, last = 0, path[MAX_PATH];
    float start[3], end[3], corners[3 * MAX_PATH];
    int count = 0, corner_count = 0;
    mesh->query.findNearestPoly(&from.x, REACH, &filter, &first, start);
    mesh->query.findNearestPoly(&to.x, REACH, &filter, &last, end);
    if (first == 0 || last == 0 ||
        dtStatusFailed(
            mesh->query.findPath(first, last, start, end, &filter, path, &count, MAX_PATH)) ||
        path[count - 1] != last) {
        return -1;
    }
    mesh->query.findStraightPath(start, end, path, count, corners, nullptr, nullptr, &corner_count,
                                 MAX_PATH);
    float length = 0;
    for (int i = 1; i < corner_count; i++) {
        length += dtVdist(&corners[3 * (i - 1)], &corners[3 * i]);
    }
    return length;
}
