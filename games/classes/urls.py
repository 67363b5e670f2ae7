from django.urls import path

from games.classes import assignment_views as assignments
from games.classes import class_views as classes
from games.classes import work_views as work
from games.thread_pools import CHORES, HOMEWORK, LAB

app_name = "classes"
urlpatterns = [
    path("", classes.index, name="index"),
    path("join/<slug:token>/", classes.invitation, name="join"),
    path("<int:pk>/", classes.classroom, name="class"),
    path("<int:pk>/change/", CHORES.runs(classes.change), name="change"),
    path("<int:pk>/name/", classes.own_name, name="name"),
    path("<int:pk>/leave/", classes.leave, name="leave"),
    path("<int:pk>/members/<int:member>/", classes.set_role, name="role"),
    path("<int:pk>/marks.csv", CHORES.runs(classes.marks), name="marks"),
    path("<int:pk>/new/", assignments.new, name="new"),
    path("assignments/<int:pk>/", LAB.runs(assignments.assignment), name="assignment"),
    path("assignments/<int:pk>/edit/", CHORES.runs(assignments.edit), name="edit"),
    path("assignments/<int:pk>/extensions/", assignments.extensions, name="extensions"),
    path("assignments/<int:pk>/sheets/", CHORES.runs(assignments.sheets), name="sheets"),
    path(
        "assignments/<int:pk>/keys/", CHORES.runs(assignments.sheets), {"solved": True}, name="keys"
    ),
    path("assignments/<int:pk>/<int:number>/", HOMEWORK.runs(work.exercise), name="exercise"),
    path(
        "assignments/<int:pk>/<int:number>/<int:member>/", LAB.runs(work.students_work), name="work"
    ),
]
