/// @file
/// A download as a tree, and what its shape and its names suggest when there is no roster.
#pragma once

#include <map>

#include "intake/labels.hpp"
#include "intake/listing.hpp"

namespace course::tool {

struct Node;
using Nodes = std::vector<const Node*>;

struct Node {
  std::string name;
  Strings path = {};
  bool is_folder = false;   ///< An archive is one too.
  bool holds_work = false;  ///< It is, or has below it, a task's file or something unreadable.
  std::vector<Label> labels = {};
  std::vector<const Item*> items = {};  ///< An archive may have one path twice.
  std::map<std::string, Node> children = {};

  bool is_open() const { return !children.empty(); }

  /// Only Canvas's names are so plain that a student could choose one.
  bool has_sure_label() const { return !labels.empty() && labels[0].service != Service::canvas; }

  /// The folders in it that hold work.
  Nodes holders() const;

  void collect(Items& all) const;
};

/// The tree points into `items`.
Node make_tree(const Lab& lab, const std::string& name, const Items& items);

/// A name like "lab_1_..." or "team_3_..." has the form of Canvas's, with "lab" for a student.
bool could_be_a_student(const Lab& lab, const Label& label);

/// Whether most of the names in `folder` have the form of Canvas's.
bool has_canvas_names(const Node& folder);

/// Why those names might not be Canvas's, or nothing.
std::string doubt_about_canvas(const Lab& lab, const Node& folder);

/// Whether a service has named what is in `folder`, or in a folder below it.
bool is_a_download(const Lab& lab, const Node& folder);

/// Whether `folder` holds task files, or the course's own folders.
bool is_like_a_submission(const Lab& lab, const Node& folder);

/// The folders in `folder` that hold work, and whose names could be students'.
Nodes named_holders(const Lab& lab, const Node& folder);

/// The folder, `student` or one below it, whose subfolders could be students as well; or null.
const Node* class_inside(const Lab& lab, const Node& student, const Node& classmates);

/// Goes into the folders that a whole class was zipped in.
const Node* unwrapped(const Lab& lab, const Node* root);

}  // namespace course::tool
