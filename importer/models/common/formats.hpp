#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "engine/model/model.hpp"
#include "importer/models/common/exported_model.hpp"
#include "importer/models/common/source.hpp"

// The functions that model_files.cpp lists. A `looks_like` sees only the start of a file, which
// need not be UTF-8. A reader leaves the name empty if the file declares none. A writer names its
// files by their extension alone.
namespace caffeine::importer {

bool looks_like_ctwedge(std::string_view text);
Model read_ctwedge(Source& source);
ExportedModel write_ctwedge(const Model& model);

bool looks_like_acts(std::string_view text);
Model read_acts(Source& source);
ExportedModel write_acts(const Model& model);

bool looks_like_acts_xml(std::string_view text);
Model read_acts_xml(Source& source);

bool looks_like_casa(std::string_view text);
Model read_casa(Source& source);
ExportedModel write_casa(const Model& model);

/// The file of constraints that lies beside a CASA model.
std::optional<std::filesystem::path> casa_constraints_of(const std::filesystem::path& model);

bool looks_like_pict(std::string_view text);
Model read_pict(Source& source);
ExportedModel write_pict(const Model& model);

bool looks_like_json(std::string_view text);
Model read_json(Source& source);
ExportedModel write_json(const Model& model);

bool looks_like_cargo(std::string_view text);
Model read_cargo(Source& source);

bool looks_like_cmake_cache(std::string_view text);
Model read_cmake_cache(Source& source);

bool looks_like_dimacs(std::string_view text);
Model read_dimacs(Source& source);
ExportedModel write_dimacs(const Model& model);

bool looks_like_uvl(std::string_view text);
Model read_uvl(Source& source);

bool looks_like_featureide(std::string_view text);
Model read_featureide(Source& source);

/// SPLOT's format is recognised only to say that it is not read.
bool looks_like_splot(std::string_view text);

bool looks_like_workflow(std::string_view text);
Model read_workflow(Source& source);

Model read_result_table(Source& source);

}  // namespace caffeine::importer
