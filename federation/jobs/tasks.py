"""Celery runs these. With no broker, `serve` calls the same functions from a thread."""

from federation.celery import app
from federation.jobs import services


# Messages in the broker and beat's schedule carry these names.
@app.task(name="federation.jobs.tasks.run_job")
def run_job(job_id: int) -> None:
    services.run(job_id)


@app.task(name="federation.jobs.tasks.tick")
def tick() -> None:
    services.run_schedule()
    for job_id in services.due():
        services.dispatch(job_id)
