#include "bindings/convert.hpp"
#include "scorer/overlap.hpp"

namespace factsum::bindings {
namespace {

using namespace scorer;

Ragged<std::string_view> view_documents(py::handle documents, Texts& texts) {
  Ragged<std::string_view> rows;
  for (const py::handle sentences : documents) rows.push_row(texts.views(sentences));
  return rows;
}

std::vector<Forecast> forecast(const Network& network, py::handle documents, int threads) {
  Texts texts;
  const auto rows = view_documents(documents, texts);
  return run_job(threads, [&](Job& job) { return network.forecast(rows, job); });
}

// The network's inputs and targets for each document, as a dict of arrays.
py::list examples(const Pieces& pieces, py::handle documents, py::handle references) {
  Texts texts;
  const auto rows = view_documents(documents, texts);
  const auto summaries = texts.views(references);
  if (summaries.size() != rows.size())
    throw std::invalid_argument("one reference is needed for each document");
  Reader reader(pieces);
  Document document;
  py::list all;
  for (std::size_t d = 0; d < rows.size(); ++d) {
    reader.read(rows[d], document);
    Labels labels = reader.label(document, summaries[d]);
    const std::size_t words = document.pieces.size();
    using namespace py::literals;
    all.append(py::dict("pieces"_a = copy_array(document.pieces.values),
                        "piece_offsets"_a = copy_array(document.pieces.offsets),
                        "features"_a = py::array_t<float>({words, kFeatures}, document.features[0]),
                        "stems"_a = copy_array(document.grams.stems),
                        "word_offsets"_a = copy_array(document.grams.offsets),
                        "found"_a = to_array<std::uint8_t>(std::move(labels.found), {words, 2}),
                        "reference_length"_a = labels.reference_length));
  }
  return all;
}

std::vector<std::vector<std::int32_t>> match(const py::tuple& forecasts,
                                             const std::vector<Request>& requests, int threads) {
  if (forecasts.size() != requests.size())
    throw std::invalid_argument("one request is needed for each forecast");
  std::vector<const Forecast*> documents;
  for (const py::handle item : forecasts) documents.push_back(&item.cast<const Forecast&>());
  std::vector<std::vector<std::int32_t>> chosen(requests.size());
  run_job(threads, [&](Job& job) {
    parallel_for(job, chosen.size(), 4, [&] {
      return [&](std::size_t d) { chosen[d] = best_overlap(*documents[d], requests[d], job); };
    });
  });
  return chosen;
}

}  // namespace

void bind_scorer(py::module_& module) {
  module.attr("SCORER_FEATURES") = kFeatures;
  py::class_<Pieces>(module, "Pieces")
      .def(py::init<const std::vector<std::string>&>())
      .def("examples", &examples);
  py::class_<Forecast>(module, "Forecast")
      .def_readonly("sentences", &Forecast::sentences)
      .def_readonly("length", &Forecast::length)
      .def_property_readonly("chances",
                             [](const Forecast& f) {
                               return py::array_t<float>({f.chances.size() / 2, std::size_t{2}},
                                                         f.chances.data());
                             })
      .def_property_readonly("word_offsets", [](const Forecast& f) { return f.grams.offsets; })
      .def_property_readonly("stems", [](const Forecast& f) { return f.grams.stems; })
      .def("revised",
           [](const Forecast& f, std::vector<float> sentences, std::vector<float> chances) {
             if (sentences.size() != f.sentences.size() || chances.size() != f.chances.size())
               throw std::invalid_argument("the chances do not fit the document");
             return Forecast{f.grams, std::move(sentences), std::move(chances), f.length};
           });
  py::class_<Network>(module, "ScorerModel")
      .def(py::init([](const py::dict& tensors, const std::vector<std::string>& pieces) {
        return std::make_unique<Network>(nn::select_kernels(), Tensors(tensors).weights(), pieces);
      }))
      .def("forecast", &forecast);
  py::class_<Request>(module, "Request")
      .def(py::init<std::vector<std::int32_t>, std::vector<std::int64_t>, std::vector<std::int64_t>,
                    std::int64_t, std::int64_t, std::int32_t, std::int32_t, double, double,
                    std::vector<std::int32_t>, std::vector<std::vector<std::int32_t>>>(),
           py::arg("pool"), py::arg("words"), py::arg("chars"), py::arg("max_words"),
           py::arg("max_chars"), py::arg("fewest"), py::arg("most"), py::arg("reference_length"),
           py::arg("salience_weight"), py::arg("pinned") = py::tuple(),
           py::arg("needs") = py::tuple());
  module.def("match", &match);
}

}  // namespace factsum::bindings
