"""What Celery runs. With no broker, `serve` calls the same functions from a thread."""

from federation.celery import app
from federation.services import jobs


# Messages in the broker and beat's schedule carry these names.
@app.task(name="federation.tasks.run_job")
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@app.task(name="federation.tasks.tick")
def tick() -> None:
    jobs.run_schedule()
    for job_id in jobs.due():
        jobs.dispatch(job_id)
