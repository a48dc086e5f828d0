// A browser's number box drops a comma, so that 0,5 becomes 5, and nbgrader then lowers 5 to full
// marks. Here the boxes hold text, and points that cannot be right are refused.
$(".score, .extra-credit").attr({ type: "text", inputmode: "decimal" });

GradeUI.prototype.save = _.wrap(GradeUI.prototype.save, function (save) {
  const most = this.model.get("max_score");
  this.$el.find(".refused").remove();
  for (const [box, limit] of [[this.$score, most], [this.$extra_credit, Infinity]]) {
    const typed = box.val().trim();
    const points = typed.replace(",", ".");
    if (typed && !(/^(\d+\.?\d*|\.\d+)$/.test(points) && Number(points) <= limit)) {
      $('<div class="refused alert alert-danger" role="alert">')
        .text(`${typed} was not saved. Type a number from 0 to ${most}.`)
        .prependTo(this.$el.find(".panel-body"));
      return this.render();
    }
    box.val(points);
  }
  save.call(this);
});

// nbgrader offers Resolve only beside a manual mark. An automatic one may wait for the marker too.
GradeUI.prototype.render = _.wrap(GradeUI.prototype.render, function (render) {
  render.call(this);
  const waits = this.model.get("needs_manual_grade") && this.model.get("auto_score") !== null;
  if (waits) this.$mark_graded.show();
});

CommentUI.prototype.render = _.wrap(CommentUI.prototype.render, function (render) {
  this.$comment.attr("placeholder", "A comment. The student sees it as you type it.");
  render.call(this);
});
